#pragma once

#include "model/losses/forms.hpp"
#include "model/losses/smooth_prox.hpp"

namespace glmamp::losses {

// log(1 + exp(-m)) of the margin m.
struct Logistic {
  static constexpr LossTraits traits{.form = LossForm::margin, .smooth = true, .flattens = true};

  static double value(double m) { return std::max(-m, 0.0) + std::log1p(std::exp(-std::abs(m))); }
  static Derivatives derivatives(double m) {
    const double decay = std::exp(-std::abs(m));
    const double larger = 1 / (1 + decay);
    const double smaller = decay * larger;
    return {m > 0 ? -smaller : -larger, smaller * larger};
  }
  static Proximal prox(double h, double step) {
    return smooth_prox(derivatives, h, step, std::clamp(0.0, h, h + step));
  }
  static double conjugate(double score) { return x_log_x(-score) + (score > -1 ? (1 + score) * std::log1p(score) : 0); }
  static std::vector<double> kinks(double /*step*/) { return {}; }
  static double response(double z) { return -derivatives(-z).first; }
};

}  // namespace glmamp::losses
