// The error of predictions for rows that a fit has not seen.
#pragma once

#include "infer/risk/leverages.hpp"

namespace glmamp {

struct Estimate {
  double value = not_a_number, error = not_a_number;
};

struct Risk {
  Estimate loss, misclassification;
};

// Judges linear predictors by a fit's loss as it is now, whatever becomes of the fit and its scale.
class Judge {
 public:
  explicit Judge(const Fitter& fit);

  const WeightedLoss& loss() const { return loss_; }
  // Each row's weighted loss and misclassification.
  Vector losses(const Vector& predictors) const { return loss_.values(predictors - baseline_); }
  Vector mistakes(const Vector& predictors) const;
  Risk risk(const Vector& predictors) const;

 private:
  WeightedLoss loss_;
  Vector baseline_;
};

// The weighted mean of independent units, given each one's weight and weighted value.
Estimate mean_of(const Vector& weighted, const Vector& weights);

// One Newton step from the fit to the fit without each row.
struct LeaveOneOut {
  LeaveOneOut(const Fitter& fit, LeverageFinder& finder);

  Vector predictors;
  bool randomised;
  bool reliable;
  bool rough = false;  // rests on a density estimate whose error matters to the risk, if not to a choice of penalty
};

}  // namespace glmamp
