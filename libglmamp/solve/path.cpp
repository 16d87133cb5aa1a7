#include "solve/path.hpp"

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// The least l1 that keeps the penalised coefficients where they are.
double zeroing_l1(const Fitter& null, const Penalty& unit) {
  const Vector correlations = null.problem().design.adjoint(null.scores());
  const double noise = 1e-12 * null.problem().loss->score_norm(null.scores());
  double most = 0;
  for (Index j = 0; j < correlations.size(); ++j) {
    const ElasticNet& term = unit.terms[j];
    const bool can_move = correlations[j] < 0 ? term.upper > 0 : term.lower < 0;
    if (term.l1 > 0 && can_move && std::abs(correlations[j]) > noise)
      most = std::max(most, std::abs(correlations[j]) / term.l1);
  }
  return most;
}

// The l2 that leaves about one degree of freedom. The curvature is that of a parabola with the same losses and scores.
double flattening_l2(const Fitter& null, const Penalty& unit) {
  const WeightedLoss& loss = *null.problem().loss;
  const double excess = sum_rows(loss.values(null.iterate().z)) - loss.lower_bound();
  const double curvature = square(loss.score_norm(null.scores())) / (2 * excess);
  double sum = 0;
  for (const ElasticNet& term : unit.terms) sum += term.l2 > 0 ? 1 / term.l2 : 0;
  return sum * (curvature > 0 && curvature < infinity ? curvature : 1);
}

// In other units of the response, the same model has another ratio of l1 to l2: it grows with this.
double response_unit(const Fitter& null) {
  const WeightedLoss& loss = *null.problem().loss;
  if (loss.traits().form != LossForm::residual) return 1;
  const Vector residuals = null.estimator().response().y - null.iterate().z;
  return std::sqrt(dot_rows(loss.weights(), residuals.cwiseAbs2()) / sum_rows(loss.weights()));
}

}  // namespace

Task Task::at(Strength strength) const {
  Task task = *this;
  task.penalty.l1 = strength.l1;
  task.penalty.l2 = strength.l2;
  return task;
}

Task Task::starting_from(const Coefficients& start) const {
  Task task = *this;
  task.solver.start = as_input(start.slopes);
  task.solver.start_intercept = start.intercept;
  return task;
}

Fitter::Fitter(const Task& task)
    : task_(task),
      prepared_{{*task.context, task.storage, task.weights, task.columns}, {}},
      estimator_(prepared_, task.loss, task.penalty, task.solver) {
  task_.solver.start = {};
}

Outcome Fitter::solve() {
  for (Index iteration = 0; iteration < task_.max_iterations; ++iteration) {
    task_.context->checkpoint_together();
    if (const Outcome outcome = estimator_.step(); outcome != Outcome::running) return outcome;
  }
  return Outcome::iteration_limit;
}

Outcome Fitter::solve(Strength strength) {
  task_ = task_.at(strength);
  estimator_.change_penalty(task_.penalty, task_.solver);
  return solve();
}

Vector Fitter::scores() const {
  if (!problem().loss->traits().smooth) {
    const Method* method = estimator_.solver().method();
    return method != nullptr ? method->iterate().u : Vector::Zero(iterate().z.size());
  }
  Derivatives derivatives;
  problem().loss->derivatives(iterate().z, derivatives);
  return derivatives.first;
}

PathPoint::PathPoint(const Fitter& fit, Outcome outcome)
    : strength{fit.task().penalty.l1, fit.task().penalty.l2},
      outcome(outcome),
      certificate(fit.estimator().certificate()),
      scale(fit.estimator().scale()) {
  const Coefficients all = fit.coefficients();
  for (Index j = 0; j < all.slopes.size(); ++j) {
    if (all.slopes[j] != 0) support.push_back(j);
  }
  intercept = all.intercept;
  slopes = all.slopes(support);
}

Coefficients PathPoint::coefficients(Index columns) const {
  Coefficients all{intercept, Vector::Zero(columns)};
  all.slopes(support) = slopes;
  return all;
}

void Grid::extend(Index count) {
  const double l2_step = strengths.front().l2 != strengths.back().l2 ? step : 1;
  while (count-- > 0) strengths.push_back({step * strengths.back().l1, l2_step * strengths.back().l2});
}

Index Grid::length_to(double factor) const {
  return std::ssize(strengths) + (step < 1 ? std::lround(std::log(factor) / std::log(step)) : 0);
}

Grid automatic_grid(const Task& task, const GridSettings& settings) {
  Task held = task.at({1e290, 0});
  held.columns.solver = SolverKind::automatic;
  Fitter null(held);
  const bool estimable = null.solve() != Outcome::no_finite_solution;
  const Penalty unit = null.coordinates().penalty(task.at({1, 1}).penalty);
  const double l1 = estimable ? zeroing_l1(null, unit) : 0;
  const double l1_share = settings.direction.l1;
  const bool lasso = l1_share >= 1e-3 * settings.direction.l2;
  const double l2_share = settings.direction.l2 / (l1_share > 0 && l1 > 0 ? response_unit(null) : 1);
  const auto strength = [&](double t) {
    return Strength{settings.base.l1 + t * l1_share, settings.base.l2 + t * l2_share};
  };
  Grid grid{{}, null.coefficients()};
  if (l1 == 0) {
    grid.strengths = {strength(1)};  // every penalty gives this fit
    return grid;
  }

  // A ridge penalty zeroes nothing, so its range goes by the degrees of freedom.
  const double rank = std::min(null.problem().design.total_rows(), task.storage->columns);
  const double ridge = flattening_l2(null, unit) / l2_share;
  // With a kink in the loss, a whole segment of fits is optimal at the least l1 itself. An estimated scale, and
  // the least l1 with it, come out a little different each time.
  const bool sharp =
      null.problem().loss->traits().smooth && !(task.loss.name == "huber" && std::isnan(task.loss.scale));
  const double margin = sharp ? 1e-9 : 1e-3;
  const double first = lasso ? (1 + margin) * l1 / l1_share : 10 * ridge;
  const double lasso_ratio = rank < task.storage->columns ? 1e-2 : 1e-4;
  const double last = lasso ? std::min(lasso_ratio * first, 0.03 * ridge / rank) : 1e-4 * ridge / rank;
  const double ratio = std::isnan(settings.ratio) ? last / first : settings.ratio;
  require(first < infinity && first * ratio > 0, "the columns' scales leave no automatic grid of penalties in range");
  for (Index k = 0; k < settings.length; ++k)
    grid.strengths.push_back(strength(first * std::pow(ratio, k / std::max(settings.length - 1.0, 1.0))));
  if (settings.length > 1) grid.step = std::pow(ratio, 1 / (settings.length - 1.0));
  return grid;
}

}  // namespace glmamp
