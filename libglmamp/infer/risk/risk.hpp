// The error of predictions for rows that a fit has not seen.
#pragma once

#include "infer/risk/homotopy.hpp"
#include "infer/risk/leverages.hpp"

namespace glmamp {

struct Estimate {
  double value = not_a_number, error = not_a_number;
};

struct Risk {
  Estimate loss, misclassification;
};

using Measure = Estimate Risk::*;

// Judges linear predictors by a fit's loss as it is now, whatever becomes of the fit and its scale.
class Judge {
 public:
  explicit Judge(const Fitter& fit);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  const WeightedLoss& loss() const { return loss_; }
  Index total_rows() const { return total_rows_; }
  // Each row's weighted loss and misclassification.
  Vector losses(const Vector& predictors) const { return loss_.values(predictors - baseline_); }
  Vector mistakes(const Vector& predictors) const;
  Risk risk(const Vector& predictors) const;

 private:
  Response response_;
  Vector weights_;
  WeightedLoss loss_;
  Vector baseline_;
  Index total_rows_;
};

// The weighted mean of independent units, given each one's weight and weighted value. They are spread as rows are.
Estimate mean_of(const Vector& weighted, const Vector& weights);

// One Newton step from the fit to the fit without each row.
struct LeaveOneOut {
  // Prepares a homotopy, or asks for refits, if the step needs that and it costs no more than `allowance`, or a small
  // part of that for a step that only misses a few changes of the support.
  LeaveOneOut(const Fitter& fit, LeverageFinder& finder, double allowance);

  const char* method() const { return randomised ? "randomised leverages" : "leverages"; }

  Vector predictors;
  bool randomised = false;
  bool reliable = false;
  bool rough = false;  // rests on a density estimate whose error matters to the risk, if not to a choice of penalty
  std::optional<Homotopy> homotopy;
  bool wants_refits = false;  // neither the step nor a homotopy will do, and a fit without each row is affordable

 private:
  void take_step(const Fitter& fit, const LocalModel& model, const Leverages& leverages);

  double optimism_ = 0;  // the share of the risk that the fit's own losses miss
};

}  // namespace glmamp
