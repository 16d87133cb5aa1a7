// A logistic or Poisson fit estimates a multiple of the true coefficients. This finds the multiple.
#pragma once

#include "infer/intervals/wald.hpp"

namespace glmamp {

// The joint normal distribution of a row's leave-one-out predictor and of its true one times the inflation.
struct Predictors {
  // Measures the first, and takes it for the second plus independent noise.
  Predictors(const Fitter& fit, const Vector& scores, const Effective& effective);

  double step, mean, variance;
  double signal, covariance;
};

// The factor is NaN if no logistic model has such predictors.
Inflation logistic_inflation(const Fitter& fit, const Predictors& predictors);
Inflation poisson_inflation(const Fitter& fit, const LocalModel& model, const Effective& effective);

}  // namespace glmamp
