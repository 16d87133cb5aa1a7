#pragma once

#include "model/losses/forms.hpp"
#include "model/losses/quantile.hpp"

namespace glmamp::losses {

// max(0, 1 - m) of the margin m: a one-sided quantile loss, with its kink moved to 1.
struct Hinge {
  static constexpr LossTraits traits{.form = LossForm::margin};
  static constexpr Quantile at_zero{-1, 0};

  static double value(double m) { return at_zero.value(m - 1); }
  static Proximal prox(double h, double step) {
    Proximal result = at_zero.prox(h - 1, step);
    result.point += 1;
    return result;
  }
  static double conjugate(double score) { return score; }
  static std::vector<double> kinks(double step) { return {1 - step, 1}; }
  static double response(double z) { return z > 0 ? 1 : -1; }
};

}  // namespace glmamp::losses
