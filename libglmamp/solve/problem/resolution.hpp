// Whether the solvers' coordinates can resolve a fit at all.
#pragma once

#include "solve/problem/certificate.hpp"

namespace glmamp {

// Whether some column owes nearly all its length to rows whose losses are flat, as with a code of 999999999 for a
// missing value. Its gradient and its curvature then look like rounding, however far the fit is from the optimum.
bool is_swamped_by_flat_rows(const Problem& problem, const Iterate& at);

}  // namespace glmamp
