#include "core/rows.hpp"

#include <algorithm>
#include <vector>

namespace glmamp {
namespace {

struct Weighted {
  double value, weight;
};

// The least value with more than `mass` of the weight at or below it.
double select(std::span<Weighted> rest, double mass) {
  while (rest.size() > 1) {
    const std::size_t half = rest.size() / 2;
    std::ranges::nth_element(rest, rest.begin() + half, {}, &Weighted::value);
    double below = 0;
    for (const Weighted& row : rest.first(half)) below += row.weight;
    if (below <= mass)
      mass -= below, rest = rest.subspan(half);
    else
      rest = rest.first(half);
  }
  return rest[0].value;
}

}  // namespace

double quantile_rows(const Vector& values, const Vector& weights, double level) {
  std::vector<Weighted> rows;
  rows.reserve(values.size());
  for (Index i = 0; i < values.size(); ++i) {
    if (weights[i] > 0) rows.push_back({values[i], weights[i]});
  }
  // Where the weight splits exactly between two values, up to rounding, the quantile is halfway.
  const double mass = sum_rows(weights) * level;
  const double lower = select(rows, mass * (1 - 1e-11));
  double up_to_lower = 0;
  double next = infinity;
  for (const Weighted& row : rows) {
    if (row.value <= lower)
      up_to_lower += row.weight;
    else
      next = std::min(next, row.value);
  }
  return up_to_lower > mass * (1 + 1e-11) ? lower : lower / 2 + next / 2;
}

}  // namespace glmamp
