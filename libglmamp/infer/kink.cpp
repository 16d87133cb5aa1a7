#include "infer/kink.hpp"

#include "core/rows.hpp"
#include "infer/distributions.hpp"

namespace glmamp {
namespace {

// Hall and Sheather's bandwidth for a 95% interval, as a share of the rows.
double bandwidth(double rows, double level) {
  const double z = normal_quantile(level);
  return std::cbrt(1.5 * square(1.96 * normal_density(z)) / (2 * z * z + 1) / rows);
}

// Each row's signed distance from the kink, and the jump in the score across it.
struct Distances {
  Vector values;
  double jump;
};

Distances from_bend(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  Derivatives derivatives;
  loss.derivatives(fit.iterate().z, derivatives);
  const Vector beyond = loss.y() - fit.iterate().z + derivatives.first.cwiseQuotient(loss.weights());
  return {(derivatives.second.array() < 0.1 * loss.weights().array()).select(beyond, 0),
          2 * fit.task().loss.threshold * fit.estimator().scale()};
}

Distances from_kink(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  const Vector& z = fit.iterate().z;
  Vector residuals = loss.y() - z;
  if (loss.traits().form == LossForm::margin)
    residuals = 1 - loss.y().cwiseProduct(fit.estimator().linear_predictor()).array();
  // A row's score tells whether it is on the kink more surely than its tiny residual does.
  const double size = 0.1 * quantile_rows(residuals.cwiseAbs(), loss.weights(), 0.9) +
                      1e-4 * quantile_rows(loss.y().cwiseAbs(), loss.weights(), 0.9);
  const double step = size > 0 ? size : 1;
  const Proximals maps = loss.prox(z + step * fit.scores(), step);
  const std::vector<double> ends = loss.function().kinks(1, 1);
  return {(field(maps, &Proximal::slope).array() == 0 || residuals.array().abs() < 1e-6 * size).select(0, residuals),
          ends[1] - ends[0]};
}

}  // namespace

Kink::Kink(const Fitter& fit) {
  const Vector& weights = fit.problem().loss->weights();
  const auto [residuals, jump] = fit.problem().loss->traits().smooth ? from_bend(fit) : from_kink(fit);
  rows = (residuals.array() == 0 && weights.array() > 0).cast<double>();
  const double n = weights.size();
  const double below = sum_rows((residuals.array() < 0).select(weights, 0)) / n;
  const double above = sum_rows((residuals.array() > 0).select(weights, 0)) / n;
  share = std::max(1 - below - above, 0.0);
  density = not_a_number;
  if (below == 0 || above == 0) return;

  const double count = square(n) / dot_rows(weights, weights);
  const double width = (1 - share) * bandwidth(count, below + share / 2);
  const double left = std::min(width, 0.75 * below);
  const double right = std::min(width, 0.75 * above);
  const double low = normal_quantile(below);
  const double high = normal_quantile(1 - above);
  const double deviation =
      (quantile_rows(residuals, weights, 1 - above + right) - quantile_rows(residuals, weights, below - left)) /
      (normal_quantile(1 - above + right) - high + low - normal_quantile(below - left));
  density = jump / deviation * (share > 1e-9 ? share / (high - low) : normal_density(low));
  density_df = count * (left + right) / 2;
}

}  // namespace glmamp
