#include "solve/clipping.hpp"

#include "core/rows.hpp"

namespace glmamp {

Clipping::Clipping(const Vector& y, const Vector& weights, LossTraits traits) : y_(y), weights_(weights) {
  if (!traits.is_robust()) return;
  // The limit is a multiple of a low quantile of the sizes, so that outliers may be the majority.
  constexpr double multiple = 1e4;
  constexpr double level = 0.1;
  const auto sizes = y.array().abs();
  const auto counted = (sizes > 0).select(weights, 0);
  const double largest = max_rows((weights.array() > 0).select(sizes, 0));
  is_used_ = sum_rows((multiple * sizes < largest).select(counted, 0)) > level * sum_rows(counted);
  if (!is_used_) return;
  limit_ = multiple * quantile_rows(sizes, counted, level);
  clipped_ = y.cwiseMax(-limit_).cwiseMin(limit_);
}

bool Clipping::widen(const Vector& z, double bend) {
  if (!is_used_) return false;
  // Log-cosh is linear to rounding from 20 bends on.
  const double margin = std::fmax(limit_ / 2, 20 * bend);
  const auto is_linear = (clipped_ - z).array() * y_.array().sign() > margin;
  if (all_rows(is_linear || clipped_.array() == y_.array() || weights_.array() == 0)) return false;
  limit_ = 1e3 * margin;
  clipped_ = y_.cwiseMax(-limit_).cwiseMin(limit_);
  return true;
}

double Clipping::removed(const Loss& loss, const Vector& z) const {
  if (!is_used_) return 0;
  Vector given(z.size());
  Vector seen(z.size());
  loss.value(as_input(y_), as_input(z), as_output(given));
  loss.value(as_input(clipped_), as_input(z), as_output(seen));
  return dot_rows(weights_, (weights_.array() > 0).select(given - seen, 0));
}

}  // namespace glmamp
