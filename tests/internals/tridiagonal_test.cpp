#include "core/tridiagonal.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace glmamp {
namespace {

Vector eigenvalues(Matrix a) {
  Context context;
  context.threads = 2;
  Vector scales;
  return tridiagonalise(context, {a.data(), a.rows(), a.cols(), a.rows()}, scales).eigenvalues(context);
}

// The matrix min(i, j) is the inverse of a second difference, whose eigenvalues are known.
TEST(Tridiagonal, KeepsTheEigenvaluesAtAnySizeAndScale) {
  for (const Index n : {1, 2, 3, 5, 33, 34, 70, 700}) {
    for (const double unit : {1.0, 1e-200, 1e200}) {
      const Vector found =
          eigenvalues(Matrix::NullaryExpr(n, n, [&](Index i, Index j) { return i < j ? NAN : unit * (j + 1); })) / unit;
      for (Index k = 0; k < n; ++k) {
        const double expected = 0.25 / square(std::sin((2 * (n - k) - 1) * std::numbers::pi / (4 * n + 2)));
        ASSERT_NEAR(found[k], expected, 1e-14 * found[n - 1]) << n << " " << unit;
      }
    }
  }
}

TEST(Tridiagonal, HandlesRankZeroAndOne) {
  EXPECT_TRUE(eigenvalues(Matrix::Zero(40, 40)).isZero(0));
  EXPECT_LT((eigenvalues(Matrix::Ones(100, 100)) - 100 * Vector::Unit(100, 99)).norm(), 1e-12);
}

}  // namespace
}  // namespace glmamp
