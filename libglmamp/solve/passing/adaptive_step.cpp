#include "solve/passing/adaptive_step.hpp"

#include <boost/math/tools/toms748_solve.hpp>

#include "core/rows.hpp"

namespace glmamp {

double adaptive_step(const std::function<Proximals(double b)>& prox, double slope, double guess, double accuracy) {
  const auto excess = [&](double b) {
    const double difference = b * mean_rows(field(prox(b), &Proximal::curvature)) - slope;
    // A loss with kinks meets the slope on a whole interval, and the equation asks for its lower end.
    return std::abs(difference) < 4 * epsilon ? 4 * epsilon : difference;
  };
  double low = guess;
  double high = guess;
  double at_low = excess(guess);
  double at_high = at_low;
  for (double factor = 1.02; at_low > 0 || at_high < 0; factor = std::min(factor * factor, 1e10)) {
    if (high > 1e200) return infinity;
    if (low < 1e-200) return low;
    if (at_low > 0) {
      high = std::exchange(low, low / factor);
      at_high = std::exchange(at_low, excess(low));
    } else {
      low = std::exchange(high, high * factor);
      at_low = std::exchange(at_high, excess(high));
    }
  }
  if (!(at_low < 0 && at_high > 0)) return infinity;
  std::uintmax_t most_evaluations = 200;
  const auto close_enough = [&](double a, double b) { return b - a <= accuracy * a; };
  return boost::math::tools::toms748_solve(excess, low, high, at_low, at_high, close_enough, most_evaluations).second;
}

}  // namespace glmamp
