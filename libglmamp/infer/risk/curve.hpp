// The risks along a path, all by one estimator. A single fit is a path of one point.
//
// The three estimators differ only in the rows that they refit without: the doubtful ones (approximate leave-one-out),
// each one (exact leave-one-out), or each fold's.
#pragma once

#include "core/rows.hpp"
#include "infer/risk/one_step.hpp"

namespace glmamp {

struct Validation {
  enum class Method { automatic, leave_one_out, folds, none };
  Method method;
  In labels;                   // empty to draw `fold_count` folds
  Index fold_count;            // 0 for the default
  bool forgoes_steps = false;  // as if they were known to be too rough

  bool has_labels() const { return any_rank(!labels.empty()); }
  bool wants_folds() const { return method == Method::folds || (method == Method::automatic && has_labels()); }
};

class RiskCurve {
 public:
  // `first` is the fit at the strongest of about `length` penalties.
  RiskCurve(const Fitter& first, const Validation& validation, Index length, Measure measure);

  // Takes the next point's fit. Its risk may have to wait for `evaluate`.
  void add(const Fitter& fit, Outcome outcome);
  // Whether the waiting points need refits. Those share their set-up, so they should come in batches.
  bool needs_refits() const { return folds_.count > 0; }
  Index waiting() const { return added_ - std::ssize(risks_); }
  // Finds the risks of all the points that have been added, of which `fit` is the last.
  void evaluate(const Task& task, const Fitter& fit, std::span<const PathPoint> points);

  // Doubles the usual folds, where they stand in for leave-one-out. Every point then waits again.
  void refine(const Task& task);

  // Huber's scale may change along the path, but the risks must share one loss: that of the first point.
  const Scorer& scorer() const { return scorer_; }
  const std::vector<Risk>& risks() const { return risks_; }
  const Vector& last_predictors() const { return last_predictors_; }
  std::string method() const;
  // What could not be validated; empty if all could.
  std::string note() const;

 private:
  enum class Kind { none, approximate, exact, folds };

  void use_folds(const Task& task);
  // Returns whether the step will do, with refits for the doubtful rows.
  bool take_step(const Fitter& fit);

  Validation validation_;
  Scorer scorer_;
  Index affordable_;  // the number of refits at each point
  bool wants_auc_;
  Kind kind_ = Kind::none;
  Folds folds_;

  LeverageFinder finder_;
  RowSet dominant_, doubtful_;
  std::vector<Vector> steps_;  // the waiting points' predictors
  bool randomised_ = false;

  Index added_ = 0, unsolved_ = 0, rough_ = 0;  // points
  Index unpredicted_ = 0;                       // rows
  std::vector<Risk> risks_;
  Vector last_predictors_;
};

}  // namespace glmamp
