#include "solve/scale_search.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

double robust_scale(const Vector& residuals, const Vector& weights) {
  return median_rows(residuals.cwiseAbs(), weights) / 0.6745;
}

}  // namespace

ScaleSearch::ScaleSearch(const Vector& y, const Vector& weights) : y_(y), weights_(weights) {
  double scale = robust_scale(y, weights);
  is_tied_ = scale == 0 && dot_rows(weights, y.cwiseAbs()) > 0;
  if (is_tied_) scale = robust_scale(y, (y.array() != 0).select(weights, 0));
  log_scale_ = scale > 0 ? std::log(scale) : 0;
  floor_ = log_scale_ + std::log(1e-10);
}

void ScaleSearch::forget() {
  below_ = -infinity;
  above_ = infinity;
  last_log_scale_ = not_a_number;
}

bool ScaleSearch::update(const Vector& residuals, bool penalised, double accuracy) {
  // The tied rows would take the scale to zero, and the loss with it, so that any penalty would zero every coefficient.
  const Vector& weights = penalised && is_tied_ ? Vector((y_.array() != 0).select(weights_, 0)) : weights_;
  const double excess = std::max(std::log(robust_scale(residuals, weights)), floor_ - 1) - log_scale_;
  (excess > 0 ? below_ : above_) = log_scale_;
  if (std::abs(excess) <= accuracy || above_ - below_ <= accuracy || above_ <= floor_) return true;

  // Secant steps inside the bracket. The plain fixed-point step has slope -1.
  const double slope = (excess - last_excess_) / (log_scale_ - last_log_scale_);
  const double move = std::isnan(slope) ? excess : -excess / std::min(slope, -0.05);
  double next = std::max(log_scale_ + std::clamp(move, -4.0, 4.0), floor_);
  const bool stuck = std::abs(excess) > 0.7 * std::abs(last_excess_) && std::isfinite(above_ - below_);
  if (stuck || !(next > below_ && next < above_)) next = (below_ + above_) / 2;
  last_log_scale_ = std::exchange(log_scale_, next);
  last_excess_ = excess;
  return false;
}

}  // namespace glmamp
