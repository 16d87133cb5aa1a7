#pragma once

#include <cmath>

#include "model/convex.hpp"

namespace glmamp::losses {

inline double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

// Solves x + step f'(x) = h by Newton's method, from a start on the side where its iterates are monotone.
template <class Derivatives>
Proximal smooth_prox(const Derivatives& derivatives, double h, double step, double start) {
  double x = start;
  for (int iteration = 0;; ++iteration) {
    const auto [first, second] = derivatives(x);
    const double change = (h - x - step * first) / (1 + step * second);
    // Convergence is quadratic, so the score can take the last small step by its tangent.
    if (!(std::abs(change) > 1e-10 * std::abs(x) + 1e-15 * std::abs(h) / (1 + step * second)) || iteration == 1000) {
      return Proximal::at(x + change, first + second * change, second, step);
    }
    x += change;
  }
}

}  // namespace glmamp::losses
