#pragma once

#include "model/losses/forms.hpp"
#include "model/losses/smooth_prox.hpp"

namespace glmamp::losses {

// exp(z) - y z.
struct Poisson {
  static constexpr LossTraits traits{.form = LossForm::count, .smooth = true, .flattens = true};

  static double value(double y, double z) { return std::exp(z) - y * z; }
  static Derivatives derivatives(double y, double z) {
    const double mean = std::exp(z);
    return {mean - y, mean};
  }
  static Proximal prox(double y, double h, double step) {
    // The answer solves z + step exp(z) = target. Both starts lie above it, and neither overflows.
    const double target = h + step * y;
    const double shifted = target + std::log(step);
    const double start = shifted > 1 ? std::log(shifted) - std::log(step) : target;
    return smooth_prox([y](double z) { return derivatives(y, z); }, h, step, start);
  }
  static double conjugate(double y, double score) { return x_log_x(score + y) - (score + y); }
  static std::vector<double> kinks(double /*y*/, double /*step*/) { return {}; }
  static double response(double z) { return std::exp(z); }
};

}  // namespace glmamp::losses
