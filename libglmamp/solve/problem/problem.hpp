#pragma once

#include "design/design.hpp"
#include "solve/problem/penalty.hpp"

namespace glmamp {

// minimise loss(design x) + penalty(x).
struct Problem {
  Design design;
  Vector column_lengths;  // weighted; all 1 for the default solver
  const WeightedLoss* loss;
  Penalty penalty;
  double tolerance;
  double coefficient_tolerance = infinity;  // on each coordinate, relative to the largest
  bool whitened = false;

  Context& context() const { return design.context(); }
  bool has_callbacks() const { return loss->traits().from_callback || penalty.custom != nullptr; }

  // Whether a duality gap exists. The intercept is no obstacle: see `balanced`.
  bool has_gap() const { return !has_callbacks() && !penalty.has_free(design.first_stored()); }
  // Whether the objective might fall for ever along some direction.
  bool may_escape() const { return loss->traits().flattens && penalty.custom == nullptr && !has_gap(); }

  // Whether a point at this distance from the optimum meets the tolerance on the coefficients.
  bool is_settled(const Vector& x, double distance) const {
    if (coefficient_tolerance == infinity) return true;
    const Index slopes = x.size() - design.first_stored();
    return distance <= coefficient_tolerance * x.tail(std::max<Index>(slopes, 1)).lpNorm<Eigen::Infinity>();
  }

  // The problem with every other coordinate held at zero.
  Problem subset(Indices chosen) const {
    return {design.subset(chosen),
            column_lengths(chosen),
            loss,
            penalty.subset(chosen),
            tolerance,
            coefficient_tolerance,
            whitened};
  }
};

}  // namespace glmamp
