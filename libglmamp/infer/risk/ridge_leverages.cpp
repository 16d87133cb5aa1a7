#include "infer/risk/ridge_leverages.hpp"

#include <Eigen/QR>

#include "core/cost.hpp"
#include "core/rows.hpp"
#include "core/symmetric.hpp"
#include "design/gram.hpp"
#include "infer/hessian.hpp"

namespace glmamp {
namespace {

constexpr Index panel = 128;

Block<double> block_of(auto&& matrix) { return {matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride()}; }

Matrix weighted_columns(const Design& design, const Vector& roots) {
  Matrix columns(design.rows(), design.columns());
  design.pack_rows<double>({all_indices(design.rows()), as_input(roots)}, block_of(columns));
  return columns;
}

Matrix orthonormal_basis(const Matrix& columns) {
  if (columns.cols() == 0) return columns;
  const Eigen::ColPivHouseholderQR<Matrix> qr(columns);
  return qr.householderQ() * Matrix::Identity(columns.rows(), qr.rank());
}

// Calls `work` on panels of the indices below `size`, on all threads.
void in_panels(Context& context, Index size, double cost, const std::function<void(Index, Index)>& work) {
  const Index parts = context.parts_for(cost);
  context.parallel(parts, [&](Index part) {
    for (Index first = part * panel; first < size; first += parts * panel) {
      context.checkpoint();
      work(first, std::min(panel, size - first));
    }
  });
}

}  // namespace

bool RidgeLeverages::fits(const Curvature& curvature) {
  const double n = curvature.design.rows();
  const double side = std::min<double>(n, curvature.design.columns());
  return !is_spread() && curvature.ridge.sum() > 0 && (curvature.ridge.array() == 0).count() <= panel &&
         can_factorise(curvature.design, static_cast<Index>(std::sqrt((n + 2 * side) * side)));
}

RidgeLeverages::RidgeLeverages(const Curvature& curvature) {
  const Design& design = curvature.design;
  Context& context = design.context();
  const Index n = design.rows();
  std::vector<Index> penalised, unpenalised;
  for (Index j = 0; j < design.columns(); ++j) (curvature.ridge[j] > 0 ? penalised : unpenalised).push_back(j);
  const Vector roots = curvature.rows.cwiseSqrt();
  const Matrix basis = orthonormal_basis(weighted_columns(design.subset(unpenalised), roots));
  unpenalised_ = basis.rowwise().squaredNorm();
  const Design a = design.subset(penalised).divided((curvature.ridge(penalised) / curvature.ridge.mean()).cwiseSqrt());
  wide_ = a.columns() > n;
  const Index side = std::min(n, a.columns());

  Matrix square = Matrix::Zero(side, side);
  if (wide_) {
    gram(a, {all_indices(n), as_input(roots)}, Vector::Ones(a.columns()), Side::rows, 0, block_of(square));
    square = Matrix(square.selfadjointView<Eigen::Lower>());
    square -= basis * (basis.transpose() * square);
    square -= (square * basis) * basis.transpose();
  } else {
    rows_ = weighted_columns(a, roots);
    rows_.noalias() -= basis * (basis.transpose() * rows_).eval();
    add_outer_product<double>(context, 1, blas::Op::transposed, block_of(rows_), 0, block_of(square));
  }
  Vector scales;
  tridiagonal_ = tridiagonalise(context, block_of(square), scales);
  Matrix q = Matrix::Identity(side, side);
  in_panels(context, side, cost::gram(side, 4.0 * side, 8), [&](Index first, Index count) {
    q.middleCols(first, count)
        .applyOnTheLeft(Eigen::householderSequence(square, scales).setLength(side - 1).setShift(1));
  });
  if (wide_) {
    rows_ = std::move(q);
    return;
  }
  in_panels(context, n, cost::gram(side, 2.0 * n, 8), [&](Index first, Index count) {
    Matrix own = rows_.middleRows(first, count).transpose();
    blas::gemm<double>(1, blas::Op::transposed, block_of(own), blas::Op::plain, block_of(q), 0,
                       block_of(rows_.middleRows(first, count)));
  });
}

Vector RidgeLeverages::slacks(const Curvature& curvature) const {
  // With T + strength = L D L', each row r of `rows_` gives r (T + strength)^-1 r' as a sum of squares.
  const double strength = curvature.ridge.mean();
  const auto& [diagonal, off_diagonal] = tridiagonal_;
  Vector solved = Vector::Zero(rows_.rows());
  Vector sums = solved;
  double pivot = 1;
  for (Index k = 0; k < rows_.cols(); ++k) {
    const double link = k > 0 ? off_diagonal[k - 1] : 0;
    solved = rows_.col(k) - link / pivot * solved;
    pivot = diagonal[k] + strength - link * link / pivot;
    sums += solved.cwiseAbs2() / pivot;
  }
  return (wide_ ? Vector(strength * sums) : Vector(1 - sums.array())) - unpenalised_;
}

}  // namespace glmamp
