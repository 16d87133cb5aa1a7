#include "solve/separation.hpp"

#include "core/rows.hpp"
#include "design/null_space.hpp"
#include "solve/solver.hpp"

namespace glmamp {
namespace {

// The sign of the change in each row's predictor that takes its loss towards an infimum; 0 if there is none.
Vector flat_sides(const WeightedLoss& loss) {
  const auto y = loss.y().array();
  const Vector sides = loss.traits().form == LossForm::count ? Vector(-(y == 0).cast<double>())
                                                             : Vector((y.abs() == 1).select(y, 0));
  return (loss.weights().array() > 0).select(sides, 0);
}

// The cone of directions that raise no row's loss for ever, and meet no penalty or bound.
class RecessionCone {
 public:
  explicit RecessionCone(const Problem& problem) : problem_(problem), sides_(flat_sides(*problem.loss)) {}

  const Vector& sides() const { return sides_; }

  // Whether d, with dz = X d, lies in it and lowers some row's loss. Obstacles count beyond the share `slack` of that.
  bool recedes(const Vector& d, const Vector& dz, double slack) const {
    const double gain = max_rows(sides_.cwiseProduct(dz));
    return gain > 1e-9 * d.norm() && max_rows(row_violations(dz)) <= slack * gain &&
           column_violations(d).maxCoeff() <= slack * d.norm();
  }

  Vector row_violations(const Vector& dz) const {
    const Vector pinned = (problem_.loss->weights().array() > 0).select(dz.cwiseAbs(), 0);
    return (sides_.array() != 0).select((-sides_.cwiseProduct(dz)).cwiseMax(0), pinned);
  }

  Vector column_violations(const Vector& d) const {
    return Vector::NullaryExpr(d.size(), [&](Index j) {
      const ElasticNet& term = problem_.penalty.terms[j];
      return is_free(term) && std::isinf(d[j] > 0 ? term.upper : term.lower) ? 0 : std::abs(d[j]);
    });
  }

 private:
  const Problem& problem_;
  Vector sides_;
};

// The point nearest to `target` that has no negative product with any of the normals: by duality, the residual of a
// non-negative least-squares fit.
Vector nearest_in_cone(Context& context, const Matrix& normals, const Vector& target) {
  const RankScope alone(nullptr);
  const Index count = normals.cols();
  const Vector y = -target;
  const Vector weights = Vector::Ones(y.size());
  const Vector no_offset;
  const WeightedLoss loss(context, make_loss("square"), y, weights, no_offset);
  const Problem fit{Design(context, make_dense(normals.rows(), count, false, normals.data(), 0)), Vector::Ones(count),
                    &loss, Penalty(std::vector(count, ElasticNet{.lower = 0})), 1e-14};
  Solver solver(fit, automatic_methods(fit), Vector::Zero(count), true);
  while (solver.step() == Outcome::running) context.checkpoint();
  return target + solver.iterate().z;
}

}  // namespace

bool separates(const Problem& problem, const Iterate& at) { return RecessionCone(problem).recedes(at.x, at.z, 1e-9); }

bool is_separated(const Problem& problem, const Iterate& at, const Iterate& previous) {
  std::vector<Index> columns = all_indices(at.x.size());
  std::erase_if(columns, [&](Index j) { return !is_free(problem.penalty.terms[j]); });
  const Problem part = problem.subset(columns);
  const Design design = part.design.divided(part.column_lengths);
  const RecessionCone cone(part);

  const Vector& weights = problem.loss->weights();
  Derivatives derivatives;
  problem.loss->derivatives(at.z, derivatives);
  const double negligible_curvature = 1e-6 * mean_rows(weights.cwiseMax(derivatives.second));
  const auto is_leaving = cone.sides().array() * (at.z - previous.z).array() > 0.01;
  const Vector suspects = (derivatives.second.array() < negligible_curvature || is_leaving).select(cone.sides(), 0);
  if (all_rows(suspects.array() == 0)) return false;
  NullSpace directions(design, (suspects.array() == 0).select(weights, 0));

  // Any direction in the cone has a positive product with the sum of the suspects' rows, so the cone is empty just if
  // its nearest point to that sum is zero. The constraints join one at a time, the most violated first.
  constexpr double slack = 1e-6;
  const std::optional<Vector> target = directions.project(design.adjoint(suspects), 1e-5);
  if (!target) return false;
  for (const Vector& guess : {Vector(at.x(columns)), Vector((at.x - previous.x)(columns))}) {
    const std::optional<Vector> d = directions.project(guess.cwiseProduct(part.column_lengths).normalized(), 1e-3);
    if (d && cone.recedes(*d, design.multiply(*d), slack)) return true;
  }
  Matrix normals(design.columns(), 0);
  for (Vector d = *target; d.norm() > 1e-5 && normals.cols() < 20 + 5 * design.columns();) {
    const Vector dz = design.multiply(d);
    if (cone.recedes(d, dz, slack)) return true;
    const Vector by_rows = cone.row_violations(dz).cwiseProduct(suspects.cwiseAbs());
    const double worst_row = max_rows(by_rows);
    Index j = 0;
    const double worst_column = cone.column_violations(d).maxCoeff(&j);
    if (std::max(worst_row, worst_column) <= 1e-9 * d.norm()) return false;
    const Vector normal = worst_row > worst_column ? design.adjoint((by_rows.array() == worst_row).select(suspects, 0))
                                                   : Vector(-d[j] * Vector::Unit(d.size(), j));
    const std::optional<Vector> projected = directions.project(normal.normalized(), 1e-8);
    if (!projected) return false;
    Matrix more(normals.rows(), normals.cols() + 1);
    more << normals, projected->normalized();
    normals = std::move(more);
    d = nearest_in_cone(problem.context(), normals, *target);
  }
  return false;
}

}  // namespace glmamp
