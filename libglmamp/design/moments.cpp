#include "design/moments.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {

Moments column_moments(Context& context, const Storage& storage, const Vector& weights, bool exact) {
  Vector unit = Vector::Ones(storage.columns);
  PowerSums power = storage.power_sums(context, weights, unit, exact);
  if (!power.sums.allFinite()) storage.check_finite();

  // Where squares overflow or underflow, a second pass measures the column in units of its own size.
  for (Index j = 0; j < storage.columns; ++j) {
    const double size = power.sums(j, 1);
    const double largest = std::max(size, std::abs(power.shift[j]));
    require(largest < 1e250 && (largest == 0 || largest > 1e-250), "column ", j + 1,
            " of the design x is out of range: its size must lie between 1e-250 and 1e250");
    if (size > 1e140 || (size > 0 && size < 1e-130)) unit[j] = 1 / size;
  }
  if (!unit.isOnes(0)) power = storage.power_sums(context, weights, unit, exact);

  const Matrix means = power.sums / sum_rows(weights);
  Moments moments{power.shift + means.col(0).cwiseQuotient(unit),
                  (means.col(2) - means.col(0).cwiseAbs2()).cwiseMax(0).cwiseSqrt().cwiseQuotient(unit)};
  moments.deviation =
      (moments.deviation.array() > 8 * epsilon * moments.mean.array().abs()).select(moments.deviation, 0);
  return moments;
}

}  // namespace glmamp
