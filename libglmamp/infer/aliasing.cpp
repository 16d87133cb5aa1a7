#include "infer/aliasing.hpp"

#include "core/probe.hpp"
#include "design/null_space.hpp"

namespace glmamp {
namespace {

// Along the direction, a row that is this many standard deviations off the span of the data changes by about 1.
constexpr double least_departure = 1e-4;

// Adds a direction in which the free columns are collinear, if there is one.
void add_collinear(const Estimator& estimator, Vector& direction) {
  const Problem& problem = estimator.problem();
  if (problem.penalty.custom || problem.has_gap() || estimator.solver().has_shown_curvature()) return;
  std::vector<Index> columns = all_indices(problem.design.columns());
  std::erase_if(columns, [&](Index j) {
    const ElasticNet& term = problem.penalty.terms[j];
    return term.l1 + term.l2 > 0 || term.is_kink(estimator.solver().iterate().x[j]);
  });
  const Design design = problem.design.subset(columns).divided(problem.column_lengths(columns));
  const std::optional<Vector> found =
      NullSpace(design, problem.loss->weights()).project(random_probe(design.columns(), problem.context().seed), 1e-5);
  if (!found) return;
  const Coefficients changes = changes_along(design, std::sqrt(design.total_rows()) / found->norm() * *found);
  direction[0] += changes.intercept;
  direction.tail(direction.size() - 1)(design.stored()) += changes.slopes;
}

}  // namespace

Vector null_direction(const Estimator& estimator, const PenaltySettings& penalty) {
  const Vector& centres = estimator.problem().design.centres();
  Vector direction = Vector::Zero(1 + centres.size());
  add_collinear(estimator, direction);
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
  constexpr double rounding = 1e-7;
  direction = (direction.array().abs() > rounding * direction.lpNorm<Eigen::Infinity>()).select(direction, 0);
  Vector slopes = direction.tail(design.scales().size()).cwiseProduct(design.scales());
  const double constant = design.constant() != 0 ? design.constant() * direction[0] : 0;
  const double intercept = constant - design.centres().dot(slopes);
  const double size = design.centres().cwiseProduct(slopes).lpNorm<1>();
  const bool moves = std::abs(intercept) > 1e-12 * size + rounding * direction.norm() / std::sqrt(design.total_rows());
  return {moves ? intercept : 0, std::move(slopes)};
}

}  // namespace glmamp
