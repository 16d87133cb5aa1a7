// The caller's response, checked against the loss and recoded for the solvers.
#pragma once

#include "core/vectors.hpp"
#include "solve/settings.hpp"

namespace glmamp {

struct Response {
  Response(const LossSettings& given, LossTraits traits, const Vector& weights, bool intercept);

  // Labels become -1 and 1, and proportions lie in between. A residual loss absorbs the offset, and with an intercept
  // also `shift`, a typical response: a large one would otherwise cost the residuals their digits.
  Vector y, offset;
  double shift = 0;
  std::vector<double> classes;
  double null_intercept = 0;  // about the best with zero coefficients, after the shift
  bool hopeless = false;      // the intercept alone runs to infinity
};

}  // namespace glmamp
