#include "solve/separation.hpp"

#include "core/rows.hpp"
#include "design/null_space.hpp"
#include "solve/solver.hpp"

namespace glmamp {
namespace {

// The sign of the change in each row's predictor that takes its loss towards an infimum; 0 if there is none.
Vector flat_sides(const WeightedLoss& loss) {
  const auto y = loss.y().array();
  const Vector sides =
      loss.traits().form == LossForm::count ? Vector(-(y == 0).cast<double>()) : Vector((y.abs() == 1).select(y, 0));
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

std::vector<Index> free_columns(const Problem& problem) {
  std::vector<Index> columns = all_indices(problem.design.columns());
  std::erase_if(columns, [&](Index j) { return !is_free(problem.penalty.terms[j]); });
  return columns;
}

// Looks among the directions that move only the suspects: rows that are flat already, or on their way by `dz`.
class Search {
 public:
  Search(const Problem& problem, const Vector& z, const Vector& dz)
      : columns_(free_columns(problem)),
        part_(problem.subset(columns_)),
        design_(part_.design.divided(part_.column_lengths)),
        cone_(part_),
        suspects_(find_suspects(z, dz)),
        directions_(design_, (suspects_.array() == 0).select(problem.loss->weights(), 0), 1e-10) {}

  // Any direction in the cone has a positive product with the sum of the suspects' rows. This is the part of that sum
  // which moves no other row, if there is one.
  std::optional<Vector> target() {
    if (all_rows(suspects_.array() == 0)) return std::nullopt;
    return directions_.project(design_.adjoint(suspects_), negligible);
  }

  bool recedes(const Vector& d) const { return cone_.recedes(d, design_.multiply(d), slack); }

  bool recedes_near(const Vector& guess) {
    const std::optional<Vector> d =
        directions_.project(guess(columns_).cwiseProduct(part_.column_lengths).normalized(), 1e-3);
    return d && recedes(*d);
  }

  // The cone is empty just if its nearest point to the target is zero. Its constraints join one at a time.
  bool recedes_anywhere(const Vector& target) {
    Matrix normals(design_.columns(), 0);
    for (Vector d = target; d.norm() > negligible && normals.cols() < 20 + 5 * design_.columns();) {
      const Vector dz = design_.multiply(d);
      if (cone_.recedes(d, dz, slack)) return true;
      const std::optional<Vector> normal = most_violated(d, dz);
      if (!normal) return false;
      Matrix more(normals.rows(), normals.cols() + 1);
      more << normals, normal->normalized();
      normals = std::move(more);
      d = nearest_in_cone(design_.context(), normals, target);
    }
    return false;
  }

 private:
  static constexpr double slack = 1e-6, negligible = 1e-5;

  Vector find_suspects(const Vector& z, const Vector& dz) const {
    Derivatives derivatives;
    part_.loss->derivatives(z, derivatives);
    const double flat = 1e-6 * mean_rows(part_.loss->weights().cwiseMax(derivatives.second));
    return (derivatives.second.array() < flat || cone_.sides().array() * dz.array() > 0.01).select(cone_.sides(), 0);
  }

  // The inward normal of a suspect's constraint or of a bound.
  std::optional<Vector> most_violated(const Vector& d, const Vector& dz) {
    const Vector by_rows = cone_.row_violations(dz).cwiseProduct(suspects_.cwiseAbs());
    const double worst_row = max_rows(by_rows);
    Index j = 0;
    const double worst_column = cone_.column_violations(d).maxCoeff(&j);
    if (std::max(worst_row, worst_column) <= 1e-9 * d.norm()) return std::nullopt;
    const Vector normal = worst_row > worst_column
                              ? design_.adjoint((by_rows.array() == worst_row).select(suspects_, 0))
                              : Vector(-d[j] * Vector::Unit(d.size(), j));
    return directions_.project(normal.normalized(), 1e-8);
  }

  std::vector<Index> columns_;
  Problem part_;
  Design design_;
  RecessionCone cone_;
  Vector suspects_;  // their flat sides, and 0 for the other rows
  NullSpace directions_;
};

}  // namespace

bool separates(const Problem& problem, const Iterate& at) { return RecessionCone(problem).recedes(at.x, at.z, 1e-9); }

bool heads_for_infinity(const Problem& problem, const Iterate& at, const Iterate& previous) {
  Search search(problem, at.z, at.z - previous.z);
  const std::optional<Vector> target = search.target();
  return target && (search.recedes_near(at.x - previous.x) || search.recedes_near(at.x) || search.recedes(*target));
}

bool is_separated(const Problem& problem, const Iterate& at) {
  Search search(problem, at.z, Vector::Zero(at.z.size()));
  const std::optional<Vector> target = search.target();
  return target && (search.recedes_near(at.x) || search.recedes_anywhere(*target));
}

}  // namespace glmamp
