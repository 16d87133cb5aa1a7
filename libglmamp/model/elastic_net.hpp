#pragma once

#include <algorithm>
#include <cmath>

#include "model/convex.hpp"

namespace glmamp {

// l1 |x| + l2 x^2 / 2 on [lower, upper]: no penalty, ridge, lasso and elastic net.
struct ElasticNet {
  double l1 = 0;
  double l2 = 0;
  double lower = -infinity;
  double upper = infinity;

  double value(double x) const { return l1 * std::abs(x) + l2 * x * x / 2; }
  double clamp(double x) const { return std::min(std::max(x, lower), upper); }

  // argmin_x precision x^2 / 2 - field x + value(x).
  double minimiser(double field, double precision) const { return clamp(shrink(field) / (precision + l2)); }

  Proximal prox(double h, double step) const {
    const double x = minimiser(h / step, 1 / step);
    if (is_kink(x)) return Proximal::at(x, (h - x) / step, infinity, step);
    return Proximal::at(x, derivative(x), l2, step);
  }

  // Away from kinks.
  double derivative(double x) const { return std::copysign(l1, x) + l2 * x; }
  bool is_kink(double x) const { return x == lower || x == upper || (x == 0 && l1 > 0); }
  bool has_kinks() const { return l1 > 0 || lower > -infinity || upper < infinity; }

  // The first kink beyond x in the direction of that sign; infinite if there is none.
  double next_kink(double x, double direction) const {
    if (direction > 0) return l1 > 0 && x < 0 ? std::min(0.0, upper) : upper;
    return l1 > 0 && x > 0 ? std::max(0.0, lower) : lower;
  }

  // The subgradient at x that is nearest to `target`.
  double nearest_subgradient(double x, double target) const {
    if (l1 == 0 && x != lower && x != upper) return l2 * x;
    const double least = x == lower ? -infinity : l2 * x + (x > 0 ? l1 : -l1);
    const double most = x == upper ? infinity : l2 * x + (x < 0 ? -l1 : l1);
    return std::clamp(target, least, most);
  }

  // sup_x field x - value(x); infinite where the penalty grows too slowly.
  double conjugate(double field) const {
    const double excess = shrink(field);
    const double x = clamp(excess == 0 ? 0 : excess / l2);
    return std::isinf(x) ? infinity : field * x - value(x);
  }

 private:
  double shrink(double field) const { return field - std::min(std::max(field, -l1), l1); }
};

}  // namespace glmamp
