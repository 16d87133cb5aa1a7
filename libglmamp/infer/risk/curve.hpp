// The risks along a path, from its strongest penalty on: by one step where that will do, and otherwise by more work.
#pragma once

#include "infer/risk/folds.hpp"

namespace glmamp {

class RiskCurve {
 public:
  RiskCurve(const Validation& validation, Measure measure)
      : validation_(validation), measure_(measure), finder_(validation.method == Validation::Method::automatic) {}

  void add(const Fitter& fit, Outcome outcome);
  // Follows the homotopies around the best point, which may then move, and on a tiny problem all of them.
  void sharpen(const Design& design);
  // Turns to folds for the points whose estimates are not to be trusted, and to refits around the best point.
  void refit(const Task& task, std::span<const PathPoint> points);

  // Sharpens the least risk before it says yes.
  bool has_risen(const Design& design);
  bool is_still_falling() const;
  // Whether a fit that is not on the curve has less than half the least risk.
  bool is_far_lower(const Fitter& fit) const;

  // Huber's scale may change along the path, but the risks must share one loss: that of the first point.
  const Judge& judge() const { return *judge_; }
  const std::vector<Risk>& risks() const { return risks_; }
  const std::string& method() const { return method_; }

 private:
  struct Point {
    bool trusted = true;
    Risk one_step;
    std::optional<Homotopy> homotopy;  // if it can improve on the risk
    bool wants_refits = false;
    bool sampled = false;  // its homotopy has been followed for some rows at least
  };
  void follow_near_least(const Design& design, bool precisely);
  bool follow(Index k, const Design& design, double budget);
  void use_folds(const Task& task, std::span<const PathPoint> points);
  void use_refits(const Task& task, std::span<const PathPoint> points);
  CrossValidation validate(const Task& task, std::span<const PathPoint> points, Indices chosen,
                           const Validation& validation) const;
  // The risks, with the one-step estimates where there is nothing better.
  std::vector<Risk> with_one_steps() const;
  bool is_far_below_least(const Risk& risk) const;
  double excess(const Risk& risk) const;

  Validation validation_;
  Measure measure_;
  std::optional<Judge> judge_;
  LeverageFinder finder_;
  std::vector<Point> points_;
  std::vector<Risk> risks_;  // NaN where they are not trusted
  std::string method_ = "none";
};

}  // namespace glmamp
