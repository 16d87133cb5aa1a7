// The few numbers through which, in message passing, all the other rows and columns act on each one.
#pragma once

#include "infer/curvature.hpp"

namespace glmamp {

struct Effective {
  Effective() = default;
  // A smooth loss of the residuals and a density estimate need only the sum of the leverages, however it is split.
  Effective(const Fitter& fit, const LocalModel& model, const Vector& copies, const Vector& leverages);

  double step() const { return df / trace; }
  double noise() const { return std::sqrt(count * squares * mean_copies) / trace; }
  double extra_variance() const { return square(noise()) * df / count; }

  Vector slopes;  // the derivative of each observation's score in its leave-one-out predictor
  // A Poisson rate times its exposure is a count. These are the factors to that, with mean 1; and 1 for other losses.
  Vector exposures;
  double trace = not_a_number;    // the slopes' sum
  double squares = not_a_number;  // the weighted sum of the squared scores
  double df = not_a_number;       // the sum of the leverages
  double count = not_a_number;    // of the observations
  double mean_copies = 1;         // the caller's weights over the solver's, where they are counts
  // What the proportions would add to the squares as single trials: of rows that stand for several, and of the others.
  double within_trials = 0, within_fractions = 0;
  double noise_df = not_a_number;  // how well the noise is known, as degrees of freedom
  // The ratio of the coefficients' covariance to the inverse Hessian, and how well that is known.
  double dispersion = not_a_number, dispersion_df = not_a_number;
};

}  // namespace glmamp
