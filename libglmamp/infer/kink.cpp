#include "infer/kink.hpp"

#include <Eigen/LU>

#include "core/rows.hpp"
#include "infer/curvature.hpp"
#include "infer/distributions.hpp"

namespace glmamp {
namespace {

// Hall and Sheather's bandwidth for a 95% interval, as a share of the rows.
double bandwidth(double rows, double level) {
  const double z = normal_quantile(level);
  return std::cbrt(1.5 * square(1.96 * normal_density(z)) / (2 * z * z + 1) / rows);
}

// The slope of the leave-one-out residuals' quantiles in normal scores, which is constant for a normal distribution.
// Beside the kink the residuals show it. On the kink the scores do, up to a factor. Its logarithm is taken for one
// polynomial throughout, so the factor is the one that joins the two without a step, whatever the tails and the skew.
class Spacings {
 public:
  static constexpr int most_bins = 4;  // on the kink, and on each side

  Spacings(double count, double centre) : count_(count), centre_(centre) {}

  // Measures it over a stretch of levels that starts at an edge of the kink. quantile(part) is 0 at that edge.
  void add(double edge, double stretch, int bins, bool on_kink, const auto& quantile) {
    double from = normal_quantile(edge) - centre_;
    double previous = 0;
    for (int bin = 1; bin <= bins; ++bin, ++used_) {
      const double part = static_cast<double>(bin) / bins;
      const double to = normal_quantile(edge + stretch * part) - centre_;
      for (int power = 1; power <= factor; ++power)
        terms_(used_, power - 1) = (std::pow(to, power) - std::pow(from, power)) / power / (to - from);
      terms_(used_, factor) = on_kink ? 1 : 0;
      const double value = quantile(part);
      slopes_[used_] = (value - std::exchange(previous, value)) / (to - from);
      counts_[used_] = std::max(count_ * std::abs(stretch), on_kink ? 1.0 : 0.0) / bins;
      from = to;
    }
  }

  // The factor's logarithm and its variance: a gamma regression, by scoring.
  std::pair<double, double> log_factor() const {
    const Bins on_kink = counts_.cwiseProduct(terms_.col(factor));
    const Bins beside = counts_ - on_kink;
    Terms fit = Terms::Zero();
    fit[0] = std::log(beside.dot(slopes_) / beside.sum());
    fit[factor] = std::log(on_kink.dot(slopes_) / on_kink.sum()) - fit[0];
    // Tied values leave bins without width, and no shape to fit.
    const bool tied = (slopes_.array() < 1e-3 * (terms_ * fit).array().exp() && counts_.array() > 0).any();
    const Terms prior = tied ? Terms{{0, 1e9, 1e9, 1e9, 1e9, 0}} : Terms{{0, 0, 1, 8, 30, 0}};
    using Square = Eigen::Matrix<double, factor + 1, factor + 1>;
    const Square covariance =
        (terms_.transpose() * counts_.asDiagonal() * terms_ + Square(prior.asDiagonal())).inverse();
    for (int iteration = 0; iteration < 100; ++iteration) {
      const Bins excess = slopes_.array() / (terms_ * fit).array().exp() - 1;
      const Terms step = covariance * (terms_.transpose() * counts_.cwiseProduct(excess) - prior.cwiseProduct(fit));
      fit += step / (2 + step.norm());
    }
    // The number of rows on the kink is set by the number of coefficients, and adds no noise.
    return {fit[factor], counts_.dot((terms_ * covariance.col(factor)).cwiseAbs2()) - 1 / on_kink.sum()};
  }

 private:
  static constexpr int factor = 5;  // its place, after the terms of a quartic
  using Terms = Eigen::Matrix<double, factor + 1, 1>;
  using Bins = Eigen::Matrix<double, 3 * most_bins, 1>;
  double count_, centre_;
  Eigen::Matrix<double, 3 * most_bins, factor + 1> terms_ = decltype(terms_)::Zero();
  Bins slopes_ = Bins::Zero(), counts_ = Bins::Zero();
  int used_ = 0;
};

// Each row's signed distance from the kink, the jump in the score across it, and the part of that jump, from 0 to 1,
// that each row's score has made.
struct Distances {
  Vector values;
  double jump;
  Vector parts;
};

Distances from_bend(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  Derivatives derivatives;
  loss.derivatives(fit.iterate().z, derivatives);
  const Vector scores = derivatives.first.cwiseQuotient(loss.weights());
  const Vector beyond = loss.y() - fit.iterate().z + scores;
  const double jump = 2 * fit.task().loss.threshold * fit.estimator().scale();
  return {(derivatives.second.array() < 0.1 * loss.weights().array()).select(beyond, 0), jump,
          0.5 - scores.array() / jump};
}

Distances from_kink(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  const Vector& z = fit.iterate().z;
  Vector residuals = loss.y() - z;
  Vector scores = fit.scores().cwiseQuotient(loss.weights());
  if (loss.traits().form == LossForm::margin) {
    residuals = 1 - loss.y().cwiseProduct(fit.estimator().linear_predictor()).array();
    scores.array() *= loss.y().array();
  }
  // A row's score tells whether it is on the kink more surely than its tiny residual does.
  const double size = 0.1 * quantile_rows(residuals.cwiseAbs(), loss.weights(), 0.9) +
                      1e-4 * quantile_rows(loss.y().cwiseAbs(), loss.weights(), 0.9);
  const double step = size > 0 ? size : 1;
  const Proximals maps = loss.prox(z + step * fit.scores(), step);
  const std::vector<double> ends = loss.function().kinks(1, 1);
  const double jump = ends[1] - ends[0];
  return {(field(maps, &Proximal::slope).array() == 0 || residuals.array().abs() < 1e-6 * size).select(0, residuals),
          jump, (ends[1] - 1 - scores.array()) / jump};
}

}  // namespace

Kink::Kink(const Fitter& fit) {
  const Vector& weights = fit.problem().loss->weights();
  const Distances distances = fit.problem().loss->traits().smooth ? from_bend(fit) : from_kink(fit);
  const Vector& residuals = distances.values;
  rows = (residuals.array() == 0 && weights.array() > 0).cast<double>();
  const double n = fit.problem().design.total_rows();
  const double below = sum_rows((residuals.array() < 0).select(weights, 0)) / n;
  const double above = sum_rows((residuals.array() > 0).select(weights, 0)) / n;
  share = std::max(1 - below - above, 0.0);
  density = not_a_number;
  if (below == 0 || above == 0) return;

  const double count = square(n) / sum_rows(weights.array().square() / copies(fit).array().max(1));
  const double width = 1.5 * bandwidth(count, below + share / 2) + 0.5 * share;
  const double within = std::max(share, 1e-9);
  Spacings spacings(count, (normal_quantile(below) + normal_quantile(below + within)) / 2);
  const auto add_side = [&](double edge, double stretch) {
    spacings.add(edge, stretch, Spacings::most_bins, false,
                 [&](double part) { return quantile_rows(residuals, weights, edge + stretch * part); });
  };
  add_side(below, -std::min(width, 0.75 * below));
  add_side(1 - above, std::min(width, 0.75 * above));
  // The count on the kink is often whole, and its rounding must not choose the bins.
  const auto bins = static_cast<int>(std::clamp<double>(share * count / 5 + 1e-6, 1, Spacings::most_bins));
  spacings.add(below, within, bins, true, [&](double part) {
    return within * (part < 1 ? quantile_rows(distances.parts, weights.cwiseProduct(rows), part) : 1);
  });
  const auto [log_factor, variance] = spacings.log_factor();
  if (!std::isfinite(log_factor)) return;
  density = distances.jump * std::exp(log_factor);
  density_df = 1 / (2 * variance);
}

}  // namespace glmamp
