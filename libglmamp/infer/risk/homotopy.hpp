// The fit without a row, found by following the solution through every kink as the row's pull on it is cancelled.
//
// Each row's loss and each coefficient's penalty is a term of one variable, whose derivative is piecewise linear. That
// is exact for the square, Huber, quantile and hinge losses; the others are replaced by their parabolas at the fit.
#pragma once

#include "infer/curvature.hpp"
#include "infer/risk/follower.hpp"

namespace glmamp {

class Homotopy {
 public:
  // Keeps a few numbers for each row, so that the fit may move on along its path. A step times a score is a guess at
  // the row's move. There are no steps if none can be trusted.
  Homotopy(const Fitter& fit, const LocalModel& model, const Vector& steps);

  // An estimate of the cost of following this many rows; infinite if the matrix of responses is too large, or the rows
  // are spread over ranks.
  static double cost(const Fitter& fit, const LocalModel& model, double df, double rows);
  // Whether the loss is piecewise quadratic.
  static bool is_exact(const Fitter& fit);

  // The leave-one-out predictors, or NaN if the paths cannot be followed. Where the budget does not cover all the rows,
  // a sample of them sets the scale of the others' guesses. For a loss with a kink, the sample grows until the risk is
  // precise, unless the budget is 0.
  Vector predictors(const Design& design, double budget) const;

  // Whether only the terms near their kinks take part, as in a large problem.
  bool is_reduced() const { return nearest_ > 0; }

  static constexpr Index least_sample = 64;

 private:
  // Empty if more terms should take part, and can.
  Vector follow_sample(const Design& design, double budget, Index nearest) const;
  // The guesses at the scale of the moves that are known.
  Vector scaled_guesses(const Vector& moves) const;
  bool is_precise(const Vector& moves, Indices sample, double population) const;

  std::vector<Index> columns_;  // the free coefficients, and those that are nearest to being so
  std::vector<Term> terms_;     // of the rows, and then of those columns
  Vector predictors_, scores_;
  Vector slopes_;  // of each row's loss as it moves: its score, unless it starts on a kink
  Vector steps_;
  double step_;
  bool extrapolates_ = false;
  Index nearest_ = 0;                // if not 0, only so many rows and columns off their kinks may reach one
  double training_loss_ = infinity;  // infinite for a smooth loss, where any sample is precise enough
};

}  // namespace glmamp
