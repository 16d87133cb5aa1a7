#pragma once

#include "model/losses/forms.hpp"

namespace glmamp::losses {

// r^2 / 2.
struct Square {
  static constexpr LossTraits traits{.form = LossForm::residual, .smooth = true, .quadratic = true};

  static double value(double r) { return r * r / 2; }
  static Derivatives derivatives(double r) { return {r, 1}; }
  static Proximal prox(double h, double step) { return Proximal::at(h / (1 + step), h / (1 + step), 1, step); }
  static double conjugate(double score) { return score * score / 2; }
  static std::vector<double> kinks(double /*step*/) { return {}; }
};

}  // namespace glmamp::losses
