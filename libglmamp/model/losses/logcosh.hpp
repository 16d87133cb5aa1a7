#pragma once

#include <numbers>

#include "model/losses/forms.hpp"
#include "model/losses/smooth_prox.hpp"

namespace glmamp::losses {

// bend^2 log cosh(r / bend).
struct LogCosh {
  static constexpr LossTraits traits{.form = LossForm::residual, .smooth = true};
  double bend;

  double value(double r) const {
    const double t = std::abs(r / bend);
    return square(bend) *
           (t < 1 ? std::log1p(2 * square(std::sinh(t / 2))) : t + std::log1p(std::exp(-2 * t)) - std::numbers::ln2);
  }
  Derivatives derivatives(double r) const {
    const double t = std::abs(r / bend);
    // The decay exp(-2t) and its distance from 1, each accurate where it is small.
    const double rise = t < 0.5 ? -std::expm1(-2 * t) : 0;
    const double decay = t < 0.5 ? 1 - rise : std::exp(-2 * t);
    return {std::copysign(bend * (t < 0.5 ? rise : 1 - decay) / (1 + decay), r), 4 * decay / square(1 + decay)};
  }
  Proximal prox(double h, double step) const {
    const double start = std::clamp(0.0, h - step * bend, h + step * bend);
    return smooth_prox([this](double r) { return derivatives(r); }, h, step, start);
  }
  double conjugate(double score) const {
    const double t = std::abs(score / bend);
    if (t < 0.5) return square(bend) * (t * std::atanh(t) + std::log1p(-t * t) / 2);
    return square(bend) * (x_log_x(1 + t) + x_log_x(1 - t)) / 2;
  }
  static std::vector<double> kinks(double /*step*/) { return {}; }
};

}  // namespace glmamp::losses
