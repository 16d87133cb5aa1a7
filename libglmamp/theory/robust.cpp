#include "theory/robust.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/blas.hpp"
#include "core/error.hpp"
#include "theory/boundaries.hpp"
#include "theory/search.hpp"

namespace glmamp::theory {

RobustEvolution::RobustEvolution(double ratio, const Term& loss, const Noise& noise, Checkpoint checkpoint)
    : ratio_(ratio), loss_(loss), residuals_(loss, noise), spread_(noise.spread()), checkpoint_(std::move(checkpoint)) {
  require(spread_ > 0, "the noise is always 0, but Donoho and Montanari's theory needs some");
  require(loss.depends_on_residual(spread_), "the loss callbacks must depend on label - point alone");
}

std::string_view RobustEvolution::obstacle() const {
  if (ratio_ <= 1) return too_few_rows_reason;
  return residuals_.has_finite_score() ? "" : infinite_score_reason;
}

ResidualMoments RobustEvolution::moments(const RobustState& state) const {
  checkpoint_();
  return residuals_.moments(state.tau_squared, state.b, false, checkpoint_);
}

double RobustEvolution::slope_excess(const RobustState& state, const ResidualMoments& moments) const {
  return std::log(std::max(state.b * moments.curvature, 1e-100) / std::max(moments.slope, 1e-100) * (ratio_ - 1));
}

RobustState RobustEvolution::calibrate(double tau_squared) const {
  const auto excess = [&](double b) { return slope_excess({tau_squared, b}, moments({tau_squared, b})); };
  return {tau_squared, crossing(excess, 1 / (ratio_ - 1)).value_or(not_a_number)};
}

double RobustEvolution::next_variance(const RobustState& state) const {
  return std::isnan(state.b) ? not_a_number : ratio_ * state.b * (state.b * moments(state).score_square);
}

FixedPoint RobustEvolution::find_fixed_point(In guess, const Effort& effort) const {
  // When most of the noise is exactly 0 the error can vanish; it stops here, far below rounding.
  const double least = 1e-60 * square(spread_) / ratio_;
  const auto residual_map = [&](In u, Out residual) {
    const RobustState state{std::exp(u[0]), std::exp(u[1])};
    const ResidualMoments means = moments(state);
    const double steepness = slope_excess(state, means);
    residual[0] = std::log((ratio_ * state.b * (state.b * means.score_square) + least) / state.tau_squared);
    residual[1] = -steepness;
    return loss_.shape == Term::Shape::unknown ? 1e-9 : 1e-12;
  };
  // The square loss's answer, with b in the units of this loss's scores.
  const double score = std::abs(loss_.prox(0, spread_, 1e-3 * std::min(spread_, 1.0)).score);
  const std::array start{std::log(square(spread_) / (ratio_ - 1)),
                         std::log((score > 0 ? spread_ / score : 1) / (ratio_ - 1))};
  FixedPoint found = theory::find_fixed_point(residual_map, start, guess,
                                              {effort.tolerance, std::min<Index>(effort.max_evaluations, 300)});
  if (found.outcome == Outcome::converged || effort.max_evaluations <= 300) return found;

  // Nested brackets are slow, and sure.
  const auto shrinkage = [&](double tau_squared) {
    ++found.evaluations;
    return std::log(tau_squared / (next_variance(calibrate(tau_squared)) + least));
  };
  const std::optional<double> tau_squared = crossing(shrinkage, std::exp(start[0]));
  if (!tau_squared) return {Outcome::diverged, found.u, found.evaluations};
  return {Outcome::converged, {std::log(*tau_squared), std::log(calibrate(*tau_squared).b)}, found.evaluations};
}

// The limit of a vanishing step, which also gives a kink its share of the curvature. A callback's scores are
// differences, so its step cannot be as small.
double RobustEvolution::classical_variance(const RobustState& state) const {
  const double step = state.b / std::max(1.0, 1 / (ratio_ - 1)) * (loss_.shape == Term::Shape::unknown ? 1e-7 : 1e-24);
  const ResidualMoments means = moments({0, step});
  return means.score_square / square(means.curvature);
}

double RobustEvolution::effective_score(const RobustState& state, double residual) const {
  return -state.b * loss_.prox(0, -residual, state.b).score;
}

double RobustEvolution::preimage(const RobustState& state, double residual) const {
  const auto is_within = [&](double adjusted) { return -loss_.prox(0, -adjusted, state.b).point <= residual; };
  double low = residual;
  double high = residual;
  for (double gap = spread_; !is_within(low) && std::isfinite(low); gap *= 2) low -= gap;
  for (double gap = spread_; is_within(high) && std::isfinite(high); gap *= 2) high += gap;
  for (int halving = 0; halving < 200; ++halving) {
    const double middle = std::midpoint(low, high);
    if (!(low < middle && middle < high)) break;
    (is_within(middle) ? low : high) = middle;
  }
  return high;
}

double RobustEvolution::residual_cdf(const RobustState& state, double residual) const {
  return adjusted_residual_cdf(state, preimage(state, residual));
}

double RobustEvolution::residual_density(const RobustState& state, double residual) const {
  const double adjusted = preimage(state, residual);
  const double slope = loss_.prox(0, -adjusted, state.b).slope;
  return slope > 0 ? adjusted_residual_density(state, adjusted) / slope : 0;
}

double RobustEvolution::adjusted_residual_cdf(const RobustState& state, double residual) const {
  return cdf(residuals_.noise(), state.tau_squared, residual);
}

double RobustEvolution::adjusted_residual_density(const RobustState& state, double residual) const {
  return density(residuals_.noise(), state.tau_squared, residual);
}

std::vector<double> precision_diagonal(In covariance) {
  const Index p = std::llround(std::sqrt(covariance.size()));
  require(p * p == std::ssize(covariance), "covariance has ", covariance.size(), " entries, but must be square");
  std::vector<double> entries(covariance.begin(), covariance.end());
  std::vector<double> inverse(covariance.size());
  const Block<double> factor{entries.data(), p, p, p};
  const Block<double> solved{inverse.data(), p, p, p};
  for (Index j = 0; j < p; ++j) {
    solved(j, j) = 1;
    for (Index i = 0; i < j; ++i) {
      require(!(std::abs(factor(i, j) - factor(j, i)) > 1e-8 * std::sqrt(factor(i, i)) * std::sqrt(factor(j, j))),
              "covariance is not symmetric at row ", i + 1, " and column ", j + 1);
    }
  }
  require(blas::potrf(factor), "covariance is not positive definite");
  blas::trsm(factor, solved);
  std::vector<double> diagonal(p);
  for (Index j = 0; j < p; ++j) {
    for (Index i = j; i < p; ++i) diagonal[j] += square(solved(j, i));
  }
  return diagonal;
}

}  // namespace glmamp::theory
