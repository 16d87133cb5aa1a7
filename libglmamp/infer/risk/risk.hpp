// The error of predictions for rows that a fit has not seen.
#pragma once

#include "solve/path.hpp"

namespace glmamp {

struct Estimate {
  double value = not_a_number, error = not_a_number;
  double margin = not_a_number;  // the standard error without the outliers, for the one-standard-error rule
};

struct Risk {
  Estimate loss, deviance, absolute_error, misclassification;
  Estimate discordance;  // 1 - AUC
};

using Measure = Estimate Risk::*;

// Groups of rows that are held out together, numbered over all ranks.
struct Folds {
  static constexpr int none = -1;

  Eigen::ArrayXi of_row;
  Index count = 0;
};

// Scores linear predictors by a fit's loss as it is now, whatever becomes of the fit and its scale.
class Scorer {
 public:
  explicit Scorer(const Fitter& fit);
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;

  const WeightedLoss& loss() const { return loss_; }
  Index total_rows() const { return total_rows_; }
  // Leaves out the rows whose predictor is NaN. The standard errors take the folds as independent, or else the rows.
  Risk risk(const Vector& predictors, const Folds* folds = nullptr) const;
  // Of the pairs of rows in a fold that have different classes, the share that is ranked wrongly.
  Estimate discordance(const Vector& predictors, const Folds& folds) const;
  // Above the least risk that any predictions could have.
  double excess(const Risk& risk) const { return risk.loss.value - loss_.lower_bound() / total_rows_; }

 private:
  Response response_;
  Vector weights_;
  WeightedLoss loss_;
  Vector baseline_;
  Vector least_losses_;  // each row's, weighted
  Index total_rows_;
};

}  // namespace glmamp
