#include "theory/search.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <deque>

#include "core/basics.hpp"

namespace glmamp::theory {
namespace {

// Returns the end at which f has the sign of f(high).
double refine(const Curve& f, double low, double high, double at_low, double at_high) {
  boost::uintmax_t evaluations = 200;
  const auto is_tight = [](double a, double b) { return b - a <= 1e-13 * b; };
  return boost::math::tools::toms748_solve(f, low, high, at_low, at_high, is_tight, evaluations).second;
}

}  // namespace

std::optional<double> crossing(const Curve& increasing, double guess) {
  double near = guess;
  double at_near = increasing(near);
  const bool upwards = at_near < 0;
  for (double factor = 2; near > 1e-250 && near < 1e250 && !std::isnan(at_near); factor = std::min(factor * 2, 1e3)) {
    const double far = upwards ? near * factor : near / factor;
    const double at_far = increasing(far);
    if (upwards && at_far >= 0) return refine(increasing, near, far, at_near, at_far);
    if (!upwards && at_far < 0) return refine(increasing, far, near, at_far, at_near);
    near = far;
    at_near = at_far;
  }
  return std::nullopt;
}

Minimum minimum(const Curve& f, double guess, int reach) {
  // The position counts factors of 4 from the guess.
  const auto argument = [&](double position) { return guess * std::exp2(2 * position); };
  const auto at = [&](double position) {
    const double value = f(argument(position));
    return std::isnan(value) ? infinity : value;
  };
  int first = -reach;
  std::deque<double> values;
  for (int position = -reach; position <= reach; ++position) values.push_back(at(position));

  // An end that is as low as the least value, to the accuracy of the values, has to be followed until it is level.
  const auto ties = [](double value, double least) { return value <= least + 3e-10 * std::abs(least); };
  for (;;) {
    const auto best = std::ranges::min_element(values);
    const double least = *best;
    if (std::isinf(least)) return {not_a_number, least};
    const int size = static_cast<int>(values.size());
    if (ties(values.front(), least) && !ties(values[1], values.front()) && first > -40) {
      values.push_front(at(--first));
    } else if (ties(values.back(), least) && !ties(values[size - 2], values.back()) && first + size < 40) {
      values.push_back(at(first + size));
    } else if (ties(values.front(), least) || ties(values.back(), least)) {
      return {ties(values.front(), least) ? 0 : infinity, least};
    } else {
      const double centre = first + static_cast<double>(best - values.begin());
      const double worst = 2 * std::abs(least);
      const auto [offset, value] = boost::math::tools::brent_find_minima(
          [&](double shift) { return std::min(at(centre + shift - 2), worst + std::abs(shift - 2) * worst); }, 1.0, 3.0,
          21);
      return value < least ? Minimum{argument(centre + offset - 2), value} : Minimum{argument(centre), least};
    }
  }
}

std::optional<double> first_below(const Curve& f, double target, double from, double to) {
  const auto excess = [&](double x) {
    const double value = f(x);
    return std::isfinite(value) ? (value - target) / (std::abs(value) + target) : 1;
  };
  double low = from;
  double at_low = excess(low);
  if (at_low <= 0) return from;
  while (low < to) {
    // Errors rise and fall only near the ratio 1, so the scan strides further from there.
    const double high = std::min(to, low * (low > 0.01 && low < 100 ? 1.3 : 4));
    const double at_high = excess(high);
    if (at_high <= 0) return refine(excess, low, high, at_low, at_high);
    low = high;
    at_low = at_high;
  }
  return std::nullopt;
}

}  // namespace glmamp::theory
