#pragma once

#include "design/storage.hpp"

namespace glmamp {

// Each column's weighted mean and standard deviation. A column that is constant up to rounding has deviation 0.
struct Moments {
  Vector mean, deviation;
  Vector reach;  // dense matrices: a bound on this rank's distances from the mean
};

// One pass, which also finds the entries that are not finite. See Storage::power_sums for `exact`.
Moments column_moments(Context& context, const Storage& storage, const Vector& weights, bool exact);

}  // namespace glmamp
