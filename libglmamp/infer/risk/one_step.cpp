#include "infer/risk/one_step.hpp"

#include "core/rows.hpp"
#include "design/extremes.hpp"

namespace glmamp {
namespace {

constexpr double dominant_share = 0.2;    // of a column's variance
constexpr double doubtful_share = 0.02;   // of the risk, which one row's step adds; less at a high leverage
constexpr double tolerated_error = 0.03;  // in the risk, from the kinks that the steps run over

// The error that the steps leave in the risk, as a share of it. `optimism` is the share that they add.
double expected_error(const Fitter& fit, const LocalModel& model, const Leverages& leverages, double optimism) {
  const Problem& problem = fit.problem();
  const double df = sum_rows(leverages.values);
  const double rows = sum_rows(rows_in_use(problem));
  // The curvature of a kink is a density estimate, so the correction that rests on it may be wrong by its own size.
  if (!problem.loss->traits().smooth) {
    const double pulling = sum_rows((model.scores.array() != 0).cast<double>());
    return model.density_df < 10 ? infinity : std::max(optimism, 2 * df / pulling);
  }
  if (leverages.randomised && df > rows / 2) return infinity;
  if (!problem.penalty.has_kinks() && problem.loss->function().kinks(1, 1).empty()) return 0;
  // Without a row, the degrees of freedom differ by about half their square root.
  const double curved = sum_rows((model.curvature.rows.array() > 0).cast<double>());
  const double per_df = std::max(2.0, optimism * curved / std::max(df, 1.0)) / std::max(curved - df, 0.0);
  return per_df * std::sqrt(df) / 2;
}

}  // namespace

OneStep::OneStep(const Fitter& fit, LeverageFinder& finder)
    : predictors(Vector::Constant(fit.iterate().z.size(), not_a_number)),
      doubtful(RowSet::Constant(predictors.size(), false)) {
  const Problem& problem = fit.problem();
  if (problem.has_callbacks()) return;
  const LocalModel model(fit);
  const double rows = sum_rows(rows_in_use(problem));
  const bool perfect = all_rows(model.scores.array() == 0) && rows > model.curvature.design.columns();
  if (perfect || model.pinned) {
    predictors = fit.estimator().linear_predictor();
    accurate = true;
    return;
  }
  const Leverages leverages = finder.find(fit, model);
  randomised = leverages.randomised;
  if (!leverages.known) return;
  const Vector moves = leverages.steps.cwiseProduct(model.scores);
  predictors = fit.estimator().linear_predictor() + moves;

  const WeightedLoss& loss = *problem.loss;
  const Vector losses = loss.values(fit.iterate().z);
  const Eigen::ArrayXd rises = loss.values(fit.iterate().z + moves) - losses;
  const Eigen::ArrayXd slacks = 1 - leverages.values.array();
  const double mean_slack = 1 - sum_rows(leverages.values) / rows;
  const double training = sum_rows(losses) - loss.lower_bound();
  // Generalised cross-validation gives the size of the risk, which a few wild steps cannot distort.
  const double risk = training / square(mean_slack);
  // Without the one row that keeps it finite, a coefficient runs several steps far.
  const double longest_rise = (loss.traits().flattens ? 0.25 : 1) * doubtful_share * risk;
  doubtful = slacks < 1e-9;
  if (!is_quadratic(problem)) doubtful = doubtful || !(rises <= longest_rise * (2 * slacks / mean_slack).min(1));
  const double rise = sum_rows(doubtful.select(0, rises));
  accurate = expected_error(fit, model, leverages, rise / (training + rise)) <= tolerated_error;
}

RowSet dominant_rows(const Fitter& fit) {
  const Design& design = fit.problem().design;
  const Vector& weights = fit.coordinates().weights();
  const bool rescales = fit.task().columns.standardize && !is_quadratic(fit.problem());
  std::vector<Index> columns = all_indices(design.columns());
  std::erase_if(columns, [&](Index j) {
    const ElasticNet& term = fit.problem().penalty.terms[j];
    return term.lower == term.upper || !(term.l1 > 0 || (term.l2 > 0 && rescales));
  });
  if (columns.empty() || !design.has_entries()) return RowSet::Constant(design.rows(), false);
  const Vector lengths = fit.coordinates().column_lengths()(columns);
  const Design penalised = design.subset(columns).divided(lengths);
  const Vector shares = largest_squares(penalised).cwiseProduct(weights);
  return shares.array() > dominant_share;
}

}  // namespace glmamp
