#include "infer/effective.hpp"

#include "core/rows.hpp"
#include "infer/kink.hpp"

namespace glmamp {

namespace {

// The weighted mean of the ratios of squared Poisson scores to their expected values, and its degrees of freedom.
std::pair<double, double> mean_ratio(const LocalModel& model, const Vector& copies, const Eigen::ArrayXd& slack,
                                     const Eigen::ArrayXd& weights) {
  const Eigen::ArrayXd shares = weights / copies.array().max(1);
  const Eigen::ArrayXd expected = weights * model.curvature.rows.array() * slack;
  const double total = sum_rows(expected);
  return {sum_rows(shares * model.scores.array().square()) / total,
          square(total) / sum_rows(shares * model.curvature.rows.array() * expected)};
}

}  // namespace

Effective::Effective(const Fitter& fit, const LocalModel& model, const Vector& copies, const Vector& leverages)
    : df(sum_rows(leverages)), count(sum_rows(copies)) {
  const WeightedLoss& loss = *fit.problem().loss;
  const auto in_use = copies.array() > 0;
  const Eigen::ArrayXd curvatures = in_use.select(model.curvature.rows.array() / loss.weights().array(), 0);
  mean_copies = count / fit.problem().design.total_rows();
  exposures.setOnes(copies.size());
  if (loss.traits().form == LossForm::count)
    exposures = in_use.select(mean_copies * loss.weights().cwiseQuotient(copies), 0);
  if (loss.traits().form == LossForm::margin) {
    const Eigen::ArrayXd within = loss.weights().array() * (1 - loss.y().array().square()) / 4;
    within_trials = sum_rows((copies.array() > 1).select(within, 0));
    within_fractions = sum_rows((copies.array() > 1).select(0, within));
  }
  squares = square(loss.score_norm(model.scores.cwiseProduct(exposures.cwiseSqrt()))) + within_trials;
  if (model.stiff || (loss.traits().smooth && loss.traits().form != LossForm::residual)) {
    const Eigen::ArrayXd slack = in_use.select(1 - leverages.array() / copies.array(), 0);
    slopes = curvatures * slack;
    trace = dot_rows(copies, slopes.cwiseProduct(exposures));
    dispersion = squares / trace;
    dispersion_df = noise_df = infinity;
    if (loss.traits().form != LossForm::count) return;
    noise_df = mean_ratio(model, copies, slack, Eigen::ArrayXd::Ones(copies.size())).second;
    // A squared Pearson residual has variance 2 + 1 / mean, so large counts weigh alike and tiny means hardly at all.
    const Eigen::ArrayXd means = model.curvature.rows.array() / copies.array().max(1);
    if (dispersion > 0)
      std::tie(dispersion, dispersion_df) = mean_ratio(model, copies, slack, 1 / (2 * means + dispersion));
    return;
  }

  noise_df = 0;
  slopes.setConstant(copies.size(), not_a_number);
  const Vector per_copy = in_use.select(model.curvature.rows.array() / copies.array(), 0);
  if (const double b = loss.traits().smooth ? step_for_leverage(per_copy, copies, df) : infinity; b < infinity) {
    slopes = curvatures / (1 + b * per_copy.array());
    // The trace varies like a count of the residuals that fall within the bend.
    const double within = dot_rows(copies, slopes);
    noise_df = 1 / (1 / (count - df) + 2 * std::max(1 / within - 1 / (count - df), 0.0));
  }
  // Few do when the bend is narrow, and then the density beside it says more.
  if (!loss.traits().quadratic && noise_df < 0.1 * (count - df)) {
    if (const Kink kink(fit); kink.density_df > noise_df) {
      // Student's distribution expects an unbiased square of the standard error, rather than an unbiased logarithm.
      slopes.setConstant(kink.density * std::exp(0.5 / kink.density_df));
      noise_df = kink.density_df;
    }
  }
  trace = dot_rows(copies, slopes);
  dispersion = squares / trace;
  dispersion_df = noise_df;
}

}  // namespace glmamp
