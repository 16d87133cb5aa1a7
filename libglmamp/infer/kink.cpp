#include "infer/kink.hpp"

#include <Eigen/LU>

#include "core/rows.hpp"
#include "infer/distributions.hpp"

namespace glmamp {
namespace {

// Hall and Sheather's bandwidth for a 95% interval, as a share of the rows.
double bandwidth(double rows, double level) {
  const double z = normal_quantile(level);
  return std::cbrt(1.5 * square(1.96 * normal_density(z)) / (2 * z * z + 1) / rows);
}

// The slope of the residuals' quantiles in normal scores, which is constant for a normal distribution. Its logarithm is
// taken for a parabola, so that it can be carried across the kink whatever the tails and the skew.
class Spacings {
 public:
  Spacings(const Vector& residuals, const Vector& weights, double count, double centre)
      : residuals_(residuals), weights_(weights), count_(count), centre_(centre) {}

  // Measures it over a stretch of levels that runs away from the kink.
  void add(double edge, double stretch) {
    double from = normal_quantile(edge) - centre_;
    double previous = 0;
    for (int bin = 1; bin <= bins; ++bin, ++used_) {
      const double level = edge + stretch * bin / bins;
      const double to = normal_quantile(level) - centre_;
      const double quantile = quantile_rows(residuals_, weights_, level);
      terms_.row(used_) << 1, (from + to) / 2, (from * from + from * to + to * to) / 3;
      slopes_[used_] = (quantile - std::exchange(previous, quantile)) / (to - from);
      counts_[used_] = count_ * std::abs(stretch) / bins;
      from = to;
    }
  }

  // Its mean over a central interval of scores, and the variance of the logarithm: a gamma regression, by scoring.
  std::pair<double, double> central_slope(double interval) const {
    const Eigen::Vector3d prior(0, 4, 8);
    const Eigen::Matrix3d covariance =
        (terms_.transpose() * counts_.asDiagonal() * terms_ + Eigen::Matrix3d(prior.asDiagonal())).inverse();
    Eigen::Vector3d parabola(std::log(counts_.dot(slopes_) / counts_.sum()), 0, 0);
    for (int iteration = 0; iteration < 100; ++iteration) {
      const Bins excess = slopes_.array() / (terms_ * parabola).array().exp() - 1;
      const Eigen::Vector3d step =
          covariance * (terms_.transpose() * counts_.cwiseProduct(excess) - prior.cwiseProduct(parabola));
      parabola += step / (2 + step.norm());
    }
    const Eigen::Vector3d middle(1, 0, square(interval) / 12);
    return {std::exp(middle.dot(parabola)), counts_.dot((terms_ * covariance * middle).cwiseAbs2())};
  }

 private:
  static constexpr int bins = 4;  // on each side
  using Bins = Eigen::Matrix<double, 2 * bins, 1>;
  const Vector &residuals_, &weights_;
  double count_, centre_;
  Eigen::Matrix<double, 2 * bins, 3> terms_;
  Bins slopes_, counts_;
  int used_ = 0;
};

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
  const double width = 1.5 * bandwidth(count, below + share / 2) + 0.5 * share;
  const double low = normal_quantile(below);
  const double high = normal_quantile(1 - above);
  Spacings spacings(residuals, weights, count, (low + high) / 2);
  spacings.add(below, -std::min(width, 0.75 * below));
  spacings.add(1 - above, std::min(width, 0.75 * above));
  const auto [deviation, variance] = spacings.central_slope(high - low);
  if (!(deviation > 0)) return;
  density = jump / deviation * (share > 1e-9 ? share / (high - low) : normal_density(low));
  density_df = 1 / (2 * variance);
}

}  // namespace glmamp
