// Models that factorise the Hessian.
#include "core/buffer.hpp"
#include "core/cholesky.hpp"
#include "core/error.hpp"
#include "core/rows.hpp"
#include "core/symmetric.hpp"
#include "design/gram.hpp"
#include "solve/newton/models/model.hpp"

namespace glmamp {
namespace {

// Undoes `factorise`.
template <class Real>
void restore(Context& context, Block<Real> matrix, const Vector& diagonal) {
  constexpr Index band = 32;
  context.in_brief_parts(2.0 * matrix.rows * matrix.rows, [&](Index part, Index parts) {
    for (Index left = part * band; left < matrix.rows; left += parts * band) {
      for (Index i = left; i < matrix.rows; ++i) {
        for (Index j = left; j < std::min(left + band, i); ++j) matrix(i, j) = matrix(j, i);
      }
    }
  });
  for (Index j = 0; j < matrix.rows; ++j) matrix(j, j) = static_cast<Real>(diagonal[j]);
}

// Factorises the matrix in the lower triangle plus `added` on its diagonal, with the least shift that succeeds.
// Keeps the matrix in the upper triangle, and returns its diagonal.
template <class Real>
Vector factorise(Context& context, Block<Real> matrix, const Vector& added, double first_shift) {
  Vector diagonal = Vector::NullaryExpr(matrix.rows, [&](Index j) { return matrix(j, j); });
  const Vector sizes = diagonal.array() + 1e-6 * diagonal.sum() / std::max<Index>(matrix.rows, 1);
  mirror(context, matrix, 0);
  for (double shift = first_shift; shift < 10; shift *= 10) {
    for (Index j = 0; j < matrix.rows; ++j) matrix(j, j) = static_cast<Real>(diagonal[j] + added[j] + shift * sizes[j]);
    if (cholesky::extend(context, matrix, 0)) return diagonal;
    restore(context, matrix, diagonal);
  }
  fail("the problem is out of range: its Hessian is not finite");
}

template <class Real>
class ColumnFactor final : public QuadraticModel {
 public:
  ColumnFactor(const Design& design, const Vector& curvature, const Vector& ridge)
      : design_(design), factor_(design.columns(), design.columns()) {
    design.make_room(sizeof(Real) * square(design.columns()));
    gram(design, WeightedRows(curvature).scaled(), Vector::Ones(design.columns()), Side::columns, 0, factor_.all());
    finish(curvature, ridge);
  }

  // Beside a kink, most rows keep their curvature from one step to the next.
  bool renew(const Vector& last_curvature, const Vector& curvature, const Vector& ridge) override {
    const auto [changed, used, removed, total] =
        sums_ranks((curvature.array() != last_curvature.array()).count(), (curvature.array() > 0).count(),
                   (last_curvature - curvature).cwiseMax(0).sum(), curvature.sum());
    // What is subtracted leaves its rounding behind.
    if (is_spread() || changed > 0.6 * used || (removed_ += removed) > total) return false;
    const Block<Real> matrix = factor_.all();
    restore(design_.context(), matrix, diagonal_);
    for (const int sign : {1, -1})
      add_gram<Real>(design_, WeightedRows(sign * (curvature - last_curvature)).scaled(), sign, matrix);
    finish(curvature, ridge);
    return true;
  }

  Vector minimise(const Subproblem& subproblem) override {
    Vector step = -subproblem.gradient;
    cholesky::solve(factor_.all(), as_output(step));
    return subproblem.x + step;
  }

  // Along directions flatter than the shift, the step is too short.
  double doubt() const override { return resolved_ ? 1 : needs_double() ? infinity : 1e4; }
  bool needs_double() const override { return !resolved_ && std::is_same_v<Real, float>; }

 private:
  void finish(const Vector& curvature, const Vector& ridge) {
    diagonal_ = factorise(design_.context(), factor_.all(), ridge, least_shift<Real>);
    resolved_ = cholesky::least_eigenvalue(factor_.all(), design_.context().seed) >
                200 * least_shift<Real> * mean_rows(curvature);
  }

  const Design& design_;
  Buffer<Real> factor_;
  Vector diagonal_;
  double removed_ = 0;
  bool resolved_ = false;
};

// With A = D^(1/2) X E^(-1/2), the Hessian's inverse is E^(-1/2) (I - A' (I + A A')^-1 A) E^(-1/2).
template <class Real>
class RowFactor final : public QuadraticModel {
 public:
  RowFactor(const Design& design, const Vector& curvature, const Vector& ridge)
      : design_(design),
        rows_(curvature),
        factor_(rows_.size(), rows_.size()),
        // The difference above loses as many digits as E is smaller than X' D X.
        inverse_ridge_(
            ridge.cwiseMax((std::is_same_v<Real, float> ? 1e-3 : 1e-9) * mean_rows(curvature)).cwiseInverse()) {
    design.make_room(sizeof(Real) * square(rows_.size()));
    gram(design, rows_.scaled(), inverse_ridge_.cwiseSqrt(), Side::rows, 0, factor_.all());
    factorise(design.context(), factor_.all(), Vector::Ones(rows_.size()), std::numeric_limits<Real>::epsilon());
  }

  Vector minimise(const Subproblem& subproblem) override {
    const Vector plain = inverse_ridge_.cwiseProduct(subproblem.gradient);
    Vector correction = design_.multiply(plain)(rows_.indices).cwiseProduct(rows_.factors);
    cholesky::solve(factor_.all(), as_output(correction));
    Vector u = Vector::Zero(design_.rows());
    u(rows_.indices) = correction.cwiseProduct(rows_.factors);
    return subproblem.x - (plain - inverse_ridge_.cwiseProduct(design_.adjoint(u)));
  }

 private:
  const Design& design_;
  WeightedRows rows_;
  Buffer<Real> factor_;
  Vector inverse_ridge_;
};

}  // namespace

template <class Real>
std::unique_ptr<QuadraticModel> make_factor_model(const Design& design, const Vector& curvature, const Vector& ridge) {
  return std::make_unique<ColumnFactor<Real>>(design, curvature, ridge);
}

template <class Real>
std::unique_ptr<QuadraticModel> make_row_factor_model(const Design& design, const Vector& curvature,
                                                      const Vector& ridge) {
  return std::make_unique<RowFactor<Real>>(design, curvature, ridge);
}

template std::unique_ptr<QuadraticModel> make_row_factor_model<float>(const Design&, const Vector&, const Vector&);
template std::unique_ptr<QuadraticModel> make_row_factor_model<double>(const Design&, const Vector&, const Vector&);
template std::unique_ptr<QuadraticModel> make_factor_model<float>(const Design&, const Vector&, const Vector&);
template std::unique_ptr<QuadraticModel> make_factor_model<double>(const Design&, const Vector&, const Vector&);

}  // namespace glmamp
