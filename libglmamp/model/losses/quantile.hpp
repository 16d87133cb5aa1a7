#pragma once

#include "model/losses/forms.hpp"

namespace glmamp::losses {

// max(low r, high r): the quantile loss has slopes (tau - 1, tau), the absolute loss (-1, 1).
struct Quantile {
  static constexpr LossTraits traits{.form = LossForm::residual};
  double low, high;

  double value(double r) const { return std::max(low * r, high * r); }
  Proximal prox(double h, double step) const {
    const double score = std::clamp(h / step, low, high);
    const bool on_kink = low < score && score < high;
    return Proximal::at(on_kink ? 0 : h - step * score, score, on_kink ? infinity : 0, step);
  }
  static double conjugate(double /*score*/) { return 0; }
  std::vector<double> kinks(double step) const { return {step * low, step * high}; }
};

}  // namespace glmamp::losses
