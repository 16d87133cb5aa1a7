// What the solvers and the theory need of any loss or penalty.
#pragma once

#include <span>
#include <vector>

#include "core/basics.hpp"

namespace glmamp {

// The proximal map of f at h with step b. Each field is computed without cancellation.
struct Proximal {
  double point;      // argmin_x f(x) + (x - h)^2 / (2 b)
  double score;      // (h - point) / b, a subgradient of f at `point`
  double slope;      // d point / dh
  double curvature;  // d score / dh = (1 - slope) / b

  // From the second derivative of f at the point, which is infinite at a kink.
  static Proximal at(double point, double score, double second_derivative, double step) {
    if (second_derivative == infinity) return {point, score, 0, 1 / step};
    const double slope = 1 / (1 + step * second_derivative);
    return {point, score, slope, second_derivative * slope};
  }
};

// A convex function of one variable for each label: the response for a loss, the column's index for a penalty.
// Calls take whole arrays, so that one virtual call or callback serves many terms.
class Convex {
 public:
  virtual ~Convex() = default;
  virtual void value(In label, In point, Out value) const = 0;
  virtual void prox(In label, In point, In step, std::span<Proximal> result) const = 0;
};

}  // namespace glmamp
