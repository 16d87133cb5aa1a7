// A line search on a convex function that uses only its derivatives, which stay accurate long after differences of
// its values are lost in rounding.
#pragma once

#include <functional>

namespace glmamp {

struct Slope {
  double first, second;
};

struct LineSearch {
  double initial_slope;  // negative
  double first_trial;
  double limit;
  double leniency;  // the share of the initial slope that may be left at the first trial

  // Returns a length at which the function is lower, and where `slope_at` was called last; or 0.
  double run(const std::function<Slope(double)>& slope_at) const;
};

}  // namespace glmamp
