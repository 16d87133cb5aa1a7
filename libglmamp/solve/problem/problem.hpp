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
  bool whitened = false;

  Context& context() const { return design.context(); }
  bool has_callbacks() const { return loss->traits().from_callback || penalty.custom != nullptr; }

  // Whether a duality gap exists. The intercept is no obstacle: see `balanced`.
  bool has_gap() const { return !has_callbacks() && !penalty.has_free(design.first_stored()); }
  // Whether the objective might fall for ever along some direction.
  bool may_escape() const { return loss->traits().flattens && penalty.custom == nullptr && !has_gap(); }

  // The problem with every other coordinate held at zero.
  Problem subset(Indices chosen) const {
    return {design.subset(chosen), column_lengths(chosen), loss, penalty.subset(chosen), tolerance, whitened};
  }
};

}  // namespace glmamp
