// Fixed points of a map of a few logarithms, found without hand-set damping.
#pragma once

#include <functional>
#include <vector>

#include "core/basics.hpp"
#include "core/outcome.hpp"

namespace glmamp::theory {

struct Effort {
  double tolerance = 1e-10;
  Index max_evaluations = 10000;
};

// Writes map(u) - u, and returns the size below which that may be rounding error.
using ResidualMap = std::function<double(In u, Out residual)>;

struct FixedPoint {
  Outcome outcome;
  std::vector<double> u;
  Index evaluations;
};

// Safeguarded Anderson steps from `guess`, if there is one, then from `start`; failing that, half steps and
// implicit Euler steps along du/dt = residual.
FixedPoint find_fixed_point(const ResidualMap& map, In start, In guess, const Effort& effort);

}  // namespace glmamp::theory
