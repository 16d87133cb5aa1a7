#include "solve/passing/robust_amp.hpp"

#include "solve/passing/adaptive_step.hpp"

namespace glmamp {

RobustAmp::RobustAmp(const Problem& problem, const Vector& start) : problem_(problem) {
  iterate_ = {start, problem.design.multiply(start), Vector::Zero(problem.design.rows()), {}};
}

Outcome RobustAmp::step() {
  const Design& design = problem_.design;
  const double delta = static_cast<double>(design.total_rows()) / design.columns();

  Vector adjusted = iterate_.z + b_ * iterate_.u;
  const double b =
      adaptive_step([&](double step) { return problem_.loss->prox(adjusted, step); }, 1 / delta, b_, 1e-14);
  if (b == infinity) return Outcome::diverged;
  const Proximals maps = problem_.loss->prox(adjusted, b);
  const Matrix u = field(maps, &Proximal::score);

  Vector c(design.columns());
  Matrix theta;
  Matrix z;
  design.sweep_columns(
      u, theta, z,
      [&](Range columns) {
        for (Index j = columns.begin; j < columns.end; ++j) {
          c[j] = theta(j, 0);
          theta(j, 0) = problem_.penalty.terms[j].clamp(iterate_.x[j] - delta * b * c[j]);
        }
      },
      true);

  Iterate next{theta, z, u, {}};
  const Vector tangent = field(maps, &Proximal::point);
  next.certificate = certify(problem_, next, c, {.tangent = &tangent});
  const double move = (next.x - iterate_.x).norm();
  if (first_move_ == 0) first_move_ = move;
  iterate_ = std::move(next);
  adjusted_predictors_ = std::move(adjusted);
  b_ = b;
  return move <= 1e8 * first_move_ ? Outcome::running : Outcome::diverged;
}

std::optional<Vector> RobustAmp::inspect(std::string_view name) const {
  if (!adjusted_predictors_) return std::nullopt;
  if (name == "adjusted_residuals") return problem_.loss->y() - *adjusted_predictors_;
  if (name == "b") return Vector::Constant(1, b_);
  return std::nullopt;
}

}  // namespace glmamp
