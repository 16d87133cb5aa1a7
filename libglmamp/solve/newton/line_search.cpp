#include "solve/newton/line_search.hpp"

#include <algorithm>
#include <cmath>

#include "core/basics.hpp"

namespace glmamp {

double LineSearch::run(const std::function<Slope(double)>& slope_at) const {
  double low = 0;
  double high = infinity;
  double at_low = initial_slope;
  double at_high = infinity;
  double length = first_trial;
  for (int trial = 0; trial < 60; ++trial) {
    const Slope slope = slope_at(length);
    const double left = slope.first / -initial_slope;
    const double allowed = trial == 0 ? leniency : 0.05;
    if (left <= 1e-4 && (left >= -allowed || length == limit)) return length;
    if (left > 0 && left <= allowed) {
      // Past the minimum, convexity bounds the function's change by the slopes here and at an earlier point.
      if (low * at_low + (length - low) * slope.first < 0) return length;
      if (slope_at(length / 2).first + slope.first < 0) return slope_at(length), length;
    }
    if (left < 0)
      low = length, at_low = slope.first;
    else
      high = length, at_high = slope.first;
    if (high - low < 0.01 * low) break;

    const double newton = length - slope.first / slope.second;
    if (high == infinity) {
      length = std::min({newton > length ? newton : infinity, 8 * length, limit});
    } else if (newton > low && newton < high && trial % 4 != 3) {
      length = newton;
    } else if (low == 0) {
      length = high * (trial < 2 && std::isfinite(at_high) ? std::clamp(at_low / (at_low - at_high), 0.01, 0.5) : 0.05);
    } else {
      length = std::sqrt(low * high);
    }
  }
  slope_at(low);
  return low;
}

}  // namespace glmamp
