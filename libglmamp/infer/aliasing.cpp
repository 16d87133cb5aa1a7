#include "infer/aliasing.hpp"

#include "core/probe.hpp"
#include "core/rows.hpp"
#include "design/null_space.hpp"

namespace glmamp {
namespace {

// Along the direction, a row that is this many standard deviations off the span of the data changes by about 1.
constexpr double least_departure = 1e-4;
// Columns that are independent to less than this count as collinear, as in lm.
constexpr double collinearity = 1e-7;

// The weights of the rows whose losses curve: under Huber's, only those strictly inside the bend.
Vector curved_rows(const Estimator& estimator) {
  const WeightedLoss& loss = *estimator.problem().loss;
  const Vector& z = estimator.solver().iterate().z;
  const std::vector<double> bends = loss.function().kinks(0, 0);
  if (!loss.traits().smooth || bends.empty()) return loss.weights();
  // A scale that has collapsed leaves the median regression.
  if (bends[1] < 1e-8 * mean_rows(loss.weights().cwiseProduct(loss.y().cwiseAbs()))) return loss.weights();
  return ((loss.y() - z).array().abs() < (1 - 1e-5) * bends[1]).select(loss.weights(), 0);
}

// A change of the intercept and the slopes that moves none of the rows with these weights, or zero.
Vector direction_unseen_by(const Estimator& estimator, const Vector& weights) {
  const Problem& problem = estimator.problem();
  Vector direction = Vector::Zero(1 + problem.design.scales().size());
  std::vector<Index> columns = all_indices(problem.design.columns());
  std::erase_if(columns, [&](Index j) {
    const ElasticNet& term = problem.penalty.terms[j];
    return term.l1 + term.l2 > 0 || term.is_kink(estimator.solver().iterate().x[j]);
  });
  const Design design = problem.design.subset(columns).divided(problem.column_lengths(columns));
  const std::optional<Vector> found =
      NullSpace(design, weights, collinearity).project(random_probe(design.columns(), problem.context().seed), 1e-5);
  if (!found) return direction;
  const Coefficients changes = changes_along(design, std::sqrt(design.total_rows()) / found->norm() * *found);
  direction[0] = changes.intercept;
  direction.tail(direction.size() - 1)(design.stored()) = changes.slopes;
  return direction;
}

// A row on Huber's bend curves on one side only, which a solver's Hessian does not show.
bool has_row_on_bend(const Estimator& estimator) {
  const WeightedLoss& loss = *estimator.problem().loss;
  const std::vector<double> bends = loss.function().kinks(0, 0);
  if (!loss.traits().smooth || bends.empty()) return false;
  return any_rank((((loss.y() - estimator.solver().iterate().z).array().abs() / bends[1] - 1).abs() < 1e-8).any());
}

}  // namespace

Vector flat_direction(const Estimator& estimator) {
  const Vector curved = curved_rows(estimator);
  return same_rows(curved, estimator.problem().loss->weights()) ? Vector() : direction_unseen_by(estimator, curved);
}

Vector null_direction(const Estimator& estimator, const PenaltySettings& penalty) {
  const Vector& centres = estimator.problem().design.centres();
  const Problem& problem = estimator.problem();
  const bool is_unique = problem.penalty.custom || problem.has_gap() ||
                         (estimator.solver().has_shown_curvature() && !has_row_on_bend(estimator));
  Vector direction =
      is_unique ? Vector::Zero(1 + centres.size()) : direction_unseen_by(estimator, curved_rows(estimator));
  // A constant column has no spread to measure a departure by, and goes by its value.
  const std::vector<Index> idle = estimator.coordinates().idle_columns(penalty);
  const Vector sizes = 1 + random_probe(std::ssize(idle), estimator.problem().context().seed).array().abs();
  for (Index k = 0; const Index j : idle) {
    direction[1 + j] = 1e4 * sizes[k++] / (centres[j] != 0 ? std::abs(centres[j]) : 1);
    direction[0] -= centres[j] * direction[1 + j];
  }
  return direction.isZero(0) ? Vector() : Vector(direction / least_departure);
}

Coefficients changes_along(const Design& design, Vector direction) {
  constexpr double rounding = 100 * collinearity;
  direction = (direction.array().abs() > rounding * direction.lpNorm<Eigen::Infinity>()).select(direction, 0);
  Vector slopes = direction.tail(design.scales().size()).cwiseProduct(design.scales());
  const double constant = design.constant() != 0 ? design.constant() * direction[0] : 0;
  const double intercept = constant - design.centres().dot(slopes);
  const double size = design.centres().cwiseProduct(slopes).lpNorm<1>();
  const bool moves = std::abs(intercept) > 1e-12 * size + rounding * direction.norm() / std::sqrt(design.total_rows());
  return {moves ? intercept : 0, std::move(slopes)};
}

}  // namespace glmamp
