// The fit without a row, found by following the solution through every kink as the row's pull on it is cancelled.
//
// Each row's loss and each coefficient's penalty is a term of one variable, whose derivative is piecewise linear. That
// is exact for the square, Huber, quantile and hinge losses; the others are replaced by their parabolas at the fit.
#pragma once

#include <array>

#include "infer/curvature.hpp"

namespace glmamp {

class Homotopy {
 public:
  // Keeps a few numbers for each row, so that the fit may move on along its path. The guesses are one-step moves, or
  // empty if there are none to trust.
  Homotopy(const Fitter& fit, const LocalModel& model, const Vector& guesses);

  // An estimate of the cost of following this many rows; infinite if the matrix of responses is too large, or the rows
  // are spread over ranks.
  static double cost(const Fitter& fit, const LocalModel& model, double df, double rows);
  // Whether the loss is piecewise quadratic.
  static bool is_exact(const Fitter& fit);

  // The leave-one-out predictors, or NaN if the paths cannot be followed. Where the budget does not cover all the rows,
  // a sample of them sets the scale of the others' guesses.
  Vector predictors(const Design& design, double budget) const;

  static constexpr Index least_sample = 64;

  // A term is placed by value + step * derivative, which rises steadily through both its kinks and its straight pieces.
  struct Term {
    std::array<double, 4> corners;     // from the present place, in increasing order
    std::array<double, 2> curvatures;  // times the step, on the pieces with an even and an odd number of corners below
  };

 private:
  std::vector<Index> columns_;  // the free coefficients, and those that are nearest to being so
  std::vector<Term> terms_;     // of the rows, and then of those columns
  Vector predictors_, scores_, guesses_;
  double step_;
};

}  // namespace glmamp
