// Which coefficients, and which predictions, the data do not determine.
#pragma once

#include "solve/estimator.hpp"

namespace glmamp {

// The result "null_direction". It is drawn at random from all such directions, so one serves for all.
Vector null_direction(const Estimator& estimator, const PenaltySettings& penalty);

// The same for a Huber loss, which is also flat where only rows beyond the bend move and their pulls cancel. Empty for
// other losses, and otherwise zero if there is no such direction.
Vector flat_direction(const Estimator& estimator);

// A direction in the coordinates of a design with columns of unit length, as changes of the caller's intercept and
// slopes. Entries that are only rounding become zero.
Coefficients changes_along(const Design& design, Vector direction);

}  // namespace glmamp
