// A loss of the residual, at the noise plus an independent Gaussian error. Both papers come down to this.
#pragma once

#include "theory/integrals/prox_rule.hpp"
#include "theory/problem.hpp"
#include "theory/sweep/message.hpp"

namespace glmamp::theory {

struct ResidualMoments : Steepness {
  double score_square = 0;
  double unexplained = 0;  // the mean square of the score less curvature * the Gaussian error
  double value = 0;        // on request
};

class Residuals {
 public:
  Residuals(const Term& loss, const Noise& noise);

  // Heavy tails make the score's mean square infinite, or only the mean loss.
  bool has_finite_score() const { return has_finite_score_; }
  const Mixture& noise() const { return noise_; }

  ResidualMoments moments(double error_variance, double step, bool with_value, const Checkpoint& checkpoint) const;

 private:
  Term loss_;
  Mixture noise_;
  bool is_sample_;
  bool has_finite_score_, has_finite_loss_;
};

}  // namespace glmamp::theory
