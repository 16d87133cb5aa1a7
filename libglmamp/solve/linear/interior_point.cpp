#include "solve/linear/interior_point.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "design/gram.hpp"

namespace glmamp {
namespace {

// The step, up to 1, that goes this share of the way to where either vector would turn negative.
double length_inside(const auto& a, const auto& da, const auto& b, const auto& db, double share) {
  return 1 / std::max(1.0, (-da / a).max(-db / b).maxCoeff() / share);
}

}  // namespace

InteriorPoint::InteriorPoint(Design tableau, Slopes slopes, Vector g, const Vector& e, const Vector& u, double accuracy)
    : tableau_(std::move(tableau)),
      slopes_(slopes),
      basis_(tableau_.columns()),
      others_(tableau_.rows()),
      side_(others_ < basis_ ? Side::rows : Side::columns),
      factor_(std::min(basis_, others_), std::min(basis_, others_)),
      e_(e),
      positive_(e_.max(0) + accuracy),
      negative_(positive_ - e_),
      imbalance_(std::move(g)) {
  const double room = 0.2 * slopes.jump();
  above_low_ =
      (u.array() - slopes.low).max(room * accuracy / negative_).min(slopes.jump() - room * accuracy / positive_);
  below_high_ = slopes.jump() - above_low_;
  const Vector inside = scores();
  imbalance_ += inside.head(basis_) + tableau_.adjoint(inside.tail(others_));
}

double InteriorPoint::cost(double rows, double columns) {
  const auto [side, depth] = std::minmax(rows, columns);
  return 12 * (cost::gram(side, depth, sizeof(double)) + cost::cholesky(side, sizeof(double)) + 6 * rows * columns +
               5 * cost::vector_entry * (rows + columns));
}

bool InteriorPoint::solve() {
  const double size = (positive_ + negative_).sum();
  const Array zero = Array::Zero(e_.size());
  for (int iteration = 0; iteration < 60; ++iteration) {
    const double gap = (positive_ * below_high_ + negative_ * above_low_).sum();
    const bool balanced = imbalance_.norm() < 1e-12 * slopes_.jump();
    if (balanced && gap < 1e-13 * size * slopes_.jump()) return true;
    if (!(e_.abs().sum() < 100 * size) || !factorise()) return false;

    const Step predictor = step_towards(zero, zero, 1);
    const double target = std::pow(gap_after(predictor) / gap, 3) * gap / (2 * e_.size());
    // A short predictor shows that some terms are too near the boundary already.
    const bool cramped = std::min(predictor.primal_length, predictor.dual_length) < 0.1;
    const Step step = step_towards(target + predictor.positive * predictor.u, target - predictor.negative * predictor.u,
                                   cramped ? 0.9 : 0.9995);
    const bool lost_in_rounding = balanced && gap < 1e-10 * size * slopes_.jump() && gap_after(step) > gap / 2;
    if (lost_in_rounding || !step.e.allFinite()) return lost_in_rounding;
    e_ += step.primal_length * step.e;
    positive_ += step.primal_length * step.positive;
    negative_ += step.primal_length * step.negative;
    above_low_ += step.dual_length * step.u;
    below_high_ -= step.dual_length * step.u;
    imbalance_ *= 1 - step.dual_length;
  }
  return false;
}

bool InteriorPoint::factorise() {
  curvature_ = (positive_ / below_high_ + negative_ / above_low_).inverse();
  const Array scales = side_ == Side::rows ? Array(curvature_.inverse()) : curvature_;
  const auto of_basis = scales.head(basis_);
  const auto of_others = scales.tail(others_);
  auto matrix = as_matrix(factor_.all());
  // Ties leave the matrix singular in the limit.
  for (const double shift : {1e-15, 1e-12, 1e-9}) {
    if (side_ == Side::rows) {
      gram(tableau_, WeightedRows::all(others_).scaled(), of_basis.sqrt(), side_, 0, factor_.all());
      matrix.diagonal().array() += of_others;
    } else {
      gram(tableau_, WeightedRows(of_others).scaled(), Vector::Ones(basis_), side_, 0, factor_.all());
      matrix.diagonal().array() += of_basis;
    }
    matrix.diagonal() *= 1 + shift;
    if (cholesky::extend(tableau_.context(), factor_.all(), 0)) return true;
  }
  return false;
}

InteriorPoint::Step InteriorPoint::step_towards(const Array& positive_products, const Array& negative_products,
                                                double share) const {
  Step step;
  std::tie(step.e, step.u) = solve_linear(e_ - positive_products / below_high_ + negative_products / above_low_);
  step.positive = (positive_products + positive_ * step.u) / below_high_ - positive_;
  step.negative = (negative_products - negative_ * step.u) / above_low_ - negative_;
  step.primal_length = length_inside(positive_, step.positive, negative_, step.negative, share);
  step.dual_length = length_inside(above_low_, step.u, below_high_, -step.u, share);
  return step;
}

std::pair<InteriorPoint::Array, InteriorPoint::Array> InteriorPoint::solve_linear(const Array& q) const {
  Array de(q.size());
  Array du(q.size());
  const auto d_basis = curvature_.head(basis_);
  const auto d_others = curvature_.tail(others_);
  const auto solved = [&](Vector right_side) {
    cholesky::solve(factor_.all(), as_output(right_side));
    return right_side;
  };
  // The constraints give the rest, so that they hold whatever the factor's rounding.
  const auto balance = [&] { du.head(basis_) = -imbalance_ - tableau_.adjoint(du.tail(others_)); };
  const auto follow = [&] { de.tail(others_) = tableau_.multiply(de.head(basis_)); };
  if (side_ == Side::rows) {
    du.tail(others_) =
        solved(q.tail(others_).matrix() - tableau_.multiply(imbalance_.array() / d_basis + q.head(basis_)));
    balance();
    de.head(basis_) = du.head(basis_) / d_basis - q.head(basis_);
    follow();
  } else {
    de.head(basis_) =
        solved(-imbalance_ - (d_basis * q.head(basis_)).matrix() - tableau_.adjoint(d_others * q.tail(others_)));
    follow();
    du.tail(others_) = d_others * (de + q).tail(others_);
    balance();
  }
  return {std::move(de), std::move(du)};
}

double InteriorPoint::gap_after(const Step& step) const {
  return ((positive_ + step.primal_length * step.positive) * (below_high_ - step.dual_length * step.u) +
          (negative_ + step.primal_length * step.negative) * (above_low_ + step.dual_length * step.u))
      .sum();
}

}  // namespace glmamp
