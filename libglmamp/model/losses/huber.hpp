#pragma once

#include <cmath>

#include "model/losses/forms.hpp"

namespace glmamp::losses {

// r^2 / 2 up to |r| = bend, then bend |r| - bend^2 / 2.
struct Huber {
  static constexpr LossTraits traits{.form = LossForm::residual, .smooth = true};
  double bend;

  double value(double r) const {
    const double score = std::clamp(r, -bend, bend);
    return score * (r - score / 2);
  }
  Derivatives derivatives(double r) const { return {std::clamp(r, -bend, bend), std::abs(r) <= bend ? 1 : 0}; }
  Proximal prox(double h, double step) const {
    const auto [score, second] = derivatives(h / (1 + step));
    return Proximal::at(second > 0 ? score : h - step * score, score, second, step);
  }
  static double conjugate(double score) { return score * score / 2; }
  std::vector<double> kinks(double step) const { return {-bend * (1 + step), bend * (1 + step)}; }
};

}  // namespace glmamp::losses
