#include "design/moments.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {

namespace {

// Moves each rank's sums to one shift, and adds them up.
PowerSums power_sums(Context& context, const Storage& storage, const Vector& weights, const Vector& unit, bool exact) {
  PowerSums power = storage.power_sums(context, weights, unit, exact);
  if (!power.sums.allFinite()) storage.check_finite();
  if (!is_spread()) return power;
  const double weight = weights.sum();
  const Vector own_shift = power.shift;
  share_best(weight, as_output(power.shift));
  const Vector move = (own_shift - power.shift).cwiseProduct(unit);
  if (power.most.size() > 0) power.most += move.cwiseAbs();
  if (weight > 0) {
    power.sums.col(2) += move.cwiseProduct(2 * power.sums.col(0) + weight * move);
    power.sums.col(1) += weight * move.cwiseAbs();  // a bound is enough
    power.sums.col(0) += weight * move;
  }
  add_ranks({power.sums.data(), static_cast<std::size_t>(power.sums.size())});
  return power;
}

}  // namespace

Moments column_moments(Context& context, const Storage& storage, const Vector& weights, bool exact) {
  Vector unit = Vector::Ones(storage.columns);
  PowerSums power = power_sums(context, storage, weights, unit, exact);

  // Where squares overflow or underflow, a second pass measures the column in units of its own size.
  for (Index j = 0; j < storage.columns; ++j) {
    const double size = power.sums(j, 1);
    const double largest = std::max(size, std::abs(power.shift[j]));
    require(largest < 1e250 && (largest == 0 || largest > 1e-250), "column ", j + 1,
            " of the design x is out of range: its size must lie between 1e-250 and 1e250");
    if (size > 1e140 || (size > 0 && size < 1e-130)) unit[j] = 1 / size;
  }
  if (!unit.isOnes(0)) power = power_sums(context, storage, weights, unit, exact);

  const double weight = sum_rows(weights);
  // The results take the place of what they are made from.
  Moments moments{std::move(power.shift), std::move(unit), std::move(power.most)};
  for (Index j = 0; j < storage.columns; ++j) {
    const double size = 1 / moments.deviation[j];
    const double first = power.sums(j, 0) / weight;
    const double mean = moments.mean[j] += first * size;
    const double deviation = std::sqrt(std::max(power.sums(j, 2) / weight - first * first, 0.0)) * size;
    moments.deviation[j] = deviation > 128 * epsilon * std::abs(mean) ? deviation : 0;
    if (moments.reach.size() > 0)
      moments.reach[j] = (moments.reach[j] + std::abs(first)) * size + 2 * epsilon * std::abs(mean);
  }
  return moments;
}

}  // namespace glmamp
