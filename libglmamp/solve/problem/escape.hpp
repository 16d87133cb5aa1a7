// Signs that a logistic or Poisson fit has no finite solution.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

// Whether the losses have all but vanished, which the logistic loss and a zero count's do only at infinity.
bool nears_unattainable_infimum(const Problem& problem, const Vector& x, double objective);

// Whether the objective falls for ever along the direction d, with dz = X d.
// Obstacles count only beyond the share `slack` of the movement.
bool is_escape_route(const Problem& problem, const Vector& d, const Vector& dz, double slack);

}  // namespace glmamp
