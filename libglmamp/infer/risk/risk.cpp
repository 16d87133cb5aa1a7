#include "infer/risk/risk.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// The step is exact for ridge regression. Otherwise it errs when it is long enough to change the support or the
// curvature much, which a support near n or leverages near 1 betray.
bool is_reliable(const Fitter& fit, const LocalModel& model, const Vector& leverages, const Vector& losses,
                 const Vector& rises) {
  const Problem& problem = fit.problem();
  if (model.stiff) return true;
  if (max_rows(leverages) > 1 - 1e-9 || model.density_df < 10) return false;
  if (problem.loss->traits().quadratic && !problem.penalty.has_kinks()) return true;
  const double curved = sum_rows((model.curvature.rows.array() > 0).cast<double>());
  const bool has_faces =
      problem.penalty.has_kinks() || (curved < sum_rows(rows_in_use(problem)) && model.curvature.ridge.isZero(0));
  if (has_faces && sum_rows(leverages) > 0.75 * curved) return false;
  const double doubtful = sum_rows((leverages.array() > high_leverage).select(rises, 0));
  return doubtful <= 0.2 * (sum_rows(losses) - problem.loss->lower_bound());
}

// Whether the kinks that the step runs over are likely to move the risk by a percent.
bool is_jagged(const Fitter& fit, double df) {
  const Problem& problem = fit.problem();
  const bool has_kinks = problem.penalty.has_kinks() || !problem.loss->function().kinks(1, 1).empty();
  return has_kinks && std::sqrt(df) > 0.01 * (sum_rows(rows_in_use(problem)) - df);
}

double refits_cost(const Fitter& fit) {
  const Design& design = fit.problem().design;
  const double n = design.total_rows();
  return (fit.problem().loss->traits().smooth ? 5 : 50) * n * (n + 50) * (design.columns() + 20);
}

}  // namespace

Judge::Judge(const Fitter& fit)
    : response_(fit.estimator().response()),
      weights_(fit.coordinates().weights()),
      loss_(*fit.task().context, loss_at_scale(fit.task().loss, fit.estimator().scale()), response_.y, weights_,
            response_.offset),
      baseline_(Vector::Constant(loss_.y().size(), fit.estimator().response().shift)),
      total_rows_(fit.problem().design.total_rows()) {
  if (!fit.task().loss.offset.empty()) baseline_ += as_vector(fit.task().loss.offset);
}

Vector Judge::mistakes(const Vector& predictors) const {
  if (loss_.traits().form != LossForm::margin) return Vector::Constant(predictors.size(), not_a_number);
  return loss_.weights().array() * (1 + (predictors.array() > 0).select(-loss_.y(), loss_.y()).array()) / 2;
}

Risk Judge::risk(const Vector& predictors) const {
  if (any_rank(predictors.hasNaN())) return {};
  return {mean_of(losses(predictors), loss_.weights()), mean_of(mistakes(predictors), loss_.weights())};
}

Estimate mean_of(const Vector& weighted, const Vector& weights) {
  const auto [sum, total, units] = sums_ranks(weighted.sum(), weights.sum(), (weights.array() > 0).count());
  const double mean = sum / total;
  return {mean, std::sqrt(sum_rows((weighted - mean * weights).cwiseAbs2()) * units / (units - 1)) / total};
}

LeaveOneOut::LeaveOneOut(const Fitter& fit, LeverageFinder& finder, double allowance)
    : predictors(Vector::Constant(fit.iterate().z.size(), not_a_number)) {
  if (fit.problem().has_callbacks()) return;
  const LocalModel model(fit);
  const Index n = fit.problem().design.total_rows();
  const bool perfect = all_rows(model.scores.array() == 0) && n > model.curvature.design.columns();
  if (perfect || model.pinned) {
    predictors = fit.estimator().linear_predictor();
    reliable = true;
    return;
  }
  const Leverages leverages = finder.find(fit, model);
  randomised = leverages.randomised;
  double df = std::min(model.curvature.design.columns(), n);
  if (leverages.known) {
    take_step(fit, model, leverages);
    df = sum_rows(leverages.values);
    // Without such a row an unpenalised coefficient is undetermined, and there is no path to follow.
    const double negligible = 1e-4 * max_rows(model.scores.cwiseAbs());
    if (!reliable && any_rank((leverages.values.array() > 1 - 1e-9 && model.scores.array().abs() <= negligible).any()))
      return;
  }
  const bool kinked = !fit.problem().loss->traits().smooth && df > 0.005 * n;
  // A fit of a loss with a kink costs many Gram matrices itself, and its step is the least accurate.
  const bool has_more = allowance > 0 && !fit.problem().loss->traits().smooth;
  const double extra = has_more ? 100 * cost::gram(std::min(model.curvature.design.columns(), n), n, 8) : 0;
  const bool wanted =
      !reliable || rough || kinked
          ? Homotopy::is_exact(fit) && Homotopy::cost(fit, model, df, Homotopy::least_sample) < allowance + extra
          : is_jagged(fit, df) && Homotopy::cost(fit, model, df, infinity) < 0.1 * allowance;
  if (wanted) homotopy.emplace(fit, model, reliable ? leverages.steps : Vector());
  // On few rows, leaving one out changes the others' curvature, which parabolas miss by a few times optimism / n.
  const bool coarse = Homotopy::is_exact(fit) ? (rough || kinked) && !homotopy : optimism_ > 0.005 * n;
  wants_refits = reliable && coarse && refits_cost(fit) < allowance;
}

void LeaveOneOut::take_step(const Fitter& fit, const LocalModel& model, const Leverages& leverages) {
  const Vector moves = leverages.steps.cwiseProduct(model.scores);
  predictors = fit.estimator().linear_predictor() + moves;
  const WeightedLoss& loss = *fit.problem().loss;
  const Vector losses = loss.values(fit.iterate().z + moves);
  const Vector rises = losses - loss.values(fit.iterate().z);
  reliable = is_reliable(fit, model, leverages_of(leverages.steps, model.curvature), losses, rises);
  const auto [rise, total] = sums_ranks(rises.sum(), losses.sum());
  optimism_ = rise / (total - loss.lower_bound());
  rough = optimism_ / std::sqrt(2 * model.density_df) > 0.005;
}

}  // namespace glmamp
