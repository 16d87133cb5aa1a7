// Whether a logistic or Poisson objective falls for ever along some direction, and so has no minimum.
//
// Along such a recession direction the predictors of some rows run to where their losses flatten, and no other moves.
// Both tests are for a problem that `may_escape`, and answer yes only with a direction in hand.
#pragma once

#include "solve/problem/certificate.hpp"

namespace glmamp {

// Whether the point itself is such a direction, as it soon is when the classes are wholly separable.
bool separates(const Problem& problem, const Iterate& at);

// Searches the directions that move only rows whose losses are nearly flat already, or which the last step, from
// `previous`, took that way. It finds one if there is any, provided that the other rows have converged.
bool is_separated(const Problem& problem, const Iterate& at, const Iterate& previous);

}  // namespace glmamp
