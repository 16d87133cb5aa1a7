#pragma once

#include "model/losses/forms.hpp"
#include "model/losses/smooth_prox.hpp"

namespace glmamp::losses {

// log(1 + exp(-y z)) for y = -1 or 1. A y in between stands for the share (1 + y) / 2 of successes, and mixes the two.
struct Logistic {
  static constexpr LossTraits traits{.form = LossForm::margin, .smooth = true, .flattens = true};

  static double value(double y, double z) { return (std::abs(z) - y * z) / 2 + std::log1p(std::exp(-std::abs(z))); }
  static Derivatives derivatives(double y, double z) {
    const double decay = std::exp(-std::abs(z));
    const double larger = 1 / (1 + decay);
    const double smaller = decay * larger;
    return {z > 0 ? (1 - y) / 2 - smaller : smaller - (1 + y) / 2, smaller * larger};
  }
  static Proximal prox(double y, double h, double step) {
    const double start = std::clamp(0.0, h - step * (1 - y) / 2, h + step * (1 + y) / 2);
    return smooth_prox([y](double z) { return derivatives(y, z); }, h, step, start);
  }
  static double conjugate(double y, double score) {
    const double smaller = std::max(std::min((1 + y) / 2 + score, (1 - y) / 2 - score), 0.0);
    return x_log_x(smaller) + (1 - smaller) * std::log1p(-smaller);
  }
  static std::vector<double> kinks(double /*y*/, double /*step*/) { return {}; }
  static double response(double z) { return derivatives(-1, z).first; }
};

}  // namespace glmamp::losses
