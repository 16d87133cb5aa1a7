// Whether a logistic or Poisson objective falls for ever along some direction, and so has no minimum.
//
// Along such a recession direction the predictors of some rows run to where their losses flatten, and no other moves.
// The tests are for a problem that `may_escape`, and answer yes only with a direction in hand.
#pragma once

#include "solve/problem/certificate.hpp"

namespace glmamp {

// Whether the point itself is such a direction, as it soon is when the classes are wholly separable.
bool separates(const Problem& problem, const Iterate& at);

// Whether the point, or the step to it, is near one. This is quick, and nearly always finds one in the end.
bool heads_for_infinity(const Problem& problem, const Iterate& at, const Iterate& previous);

// Searches all directions that move only rows whose losses are nearly flat. At a point where the other rows have
// converged, it finds one if there is any.
bool is_separated(const Problem& problem, const Iterate& at);

}  // namespace glmamp
