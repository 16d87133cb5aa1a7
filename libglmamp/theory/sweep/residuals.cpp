#include "theory/sweep/residuals.hpp"

namespace glmamp::theory {

Residuals::Residuals(const Term& loss, const Noise& noise) : loss_(loss), is_sample_(noise.law == Noise::Law::sample) {
  const double growth = noise.law == Noise::Law::student ? loss.growth(noise.scale) : 0;
  noise_ = noise.mixture(1 + growth);
  has_finite_score_ = noise.has_moment(2 * growth);
  has_finite_loss_ = noise.has_moment(1 + growth);
}

ResidualMoments Residuals::moments(double error_variance, double step, bool with_value,
                                   const Checkpoint& checkpoint) const {
  const Mixture fewer = is_sample_ ? condensed(noise_, error_variance) : Mixture();
  const Mixture& noise = is_sample_ ? fewer : noise_;
  ResidualMoments result;
  std::vector<Moments> parts;
  for (const auto& [weight, mean, variance] : noise) {
    if (parts.size() % 64 == 63) checkpoint();
    // With the label 0, the argument is minus the residual.
    const Moments& part =
        parts.emplace_back(gaussian_moments({loss_, 0, step}, -mean, variance + error_variance, with_value));
    result.slope += weight * part.slope;
    result.curvature += weight * part.curvature;
    result.score_square +=
        weight * (square(part.score) + part.wiggle + square(part.curvature) * (variance + error_variance));
    result.value += weight * part.value;
  }
  if (!has_finite_loss_) result.value = infinity;

  // Given the residual, the error is Gaussian about its share of it.
  for (std::size_t k = 0; k < noise.size() && error_variance > 0; ++k) {
    const Moments& part = parts[k];
    const double total = noise[k].variance + error_variance;
    const double noise_share = noise[k].variance / total;
    const double tilt =
        noise_share > 0.5 ? part.curvature - result.curvature * (error_variance / total)
                          : result.curvature * noise_share - result.curvature_above({part.slope, part.curvature}, step);
    result.unexplained += noise[k].weight * (square(part.score) + part.wiggle + square(tilt) * total +
                                             square(result.curvature) * error_variance * noise_share);
  }
  return result;
}

}  // namespace glmamp::theory
