// The kernels of every instruction set that this machine has, against plain loops.
#include "core/kernels.hpp"

#include <gtest/gtest.h>

#include "core/probe.hpp"

namespace glmamp::kernels {
namespace {

template <class Real>
using Lines2D = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;

Matrix random_matrix(Index rows, Index columns, std::uint64_t seed) {
  return random_probe(rows * columns, seed).reshaped(rows, columns);
}

template <class Real>
void check_pass(const Table<Real>& table, Index size, int vectors, bool shifted) {
  const Lines2D<Real> stored = random_matrix(size, group, 1).cast<Real>();
  const Matrix input = random_matrix(size, vectors, 2);
  const Matrix factors = random_matrix(group, vectors, 3);
  const Vector centres = random_probe(group, 4);
  const Vector shift = random_probe(size, 5);
  Matrix centred = stored.template cast<double>();
  if (shifted)
    centred.colwise() -= shift;
  else
    centred.rowwise() -= centres.transpose();

  Lines<Real> added{};
  for (int l = 0; l < group; ++l) {
    added.entries[l] = stored.col(l).data();
    added.centre[l] = centres[l];
    for (int v = 0; v < vectors; ++v) added.factor[v][l] = factors(l, v);
  }
  for (const auto& [dots, adds] : {std::pair{true, false}, {false, true}, {true, true}}) {
    Lines<Real> dotted = added;
    Matrix output = input;
    table.pass({dots ? &dotted : nullptr,
                adds ? &added : nullptr,
                shifted ? shift.data() : nullptr,
                {input.data(), input.col(vectors - 1).data()},
                {output.data(), output.col(vectors - 1).data()},
                vectors,
                0,
                size});
    EXPECT_LT((output - input - (adds ? 1 : 0) * centred.lazyProduct(factors)).norm(), 1e-12);
    const Matrix expected = dots ? centred.transpose().lazyProduct(input) : factors;
    EXPECT_LT((Matrix::Map(&dotted.factor[0][0], group, vectors) - expected).norm(), 1e-12);
  }
}

template <class Real>
void check_single_lines(const Table<Real>& table, Index size) {
  const Lines2D<Real> stored = random_matrix(size, 2, 1).cast<Real>();
  const Matrix line = stored.unaryExpr([](Real entry) { return double{entry}; });
  const Vector weights = random_probe(size, 2).cwiseAbs();
  EXPECT_NEAR(table.dot(size, stored.data(), weights.data()), line.col(0).dot(weights), 1e-12);
  Vector sum = weights;
  table.add(size, 3, stored.data(), sum.data());
  EXPECT_LT((sum - weights - 3 * line.col(0)).norm(), 1e-12);

  const Lines2D<Real> many = random_matrix(size, 11, 3).cast<Real>();
  Lines2D<Real> products = Lines2D<Real>::Ones(11, 11);
  table.inner_products(2, size, many.data(), size, 2, 11, products.data(), 11);
  Lines2D<Real> expected = (2 * many.transpose().lazyProduct(many)).template triangularView<Eigen::Lower>();
  expected.topRows(2).setZero();
  EXPECT_LT(((products - expected).array() - 1).abs().maxCoeff(), 1000 * Eigen::NumTraits<Real>::epsilon());

  Lines2D<Real> rotated = stored;
  table.rotate(size, 0.6, 0.8, rotated.col(0).data(), rotated.col(1).data());
  EXPECT_LT((rotated.template cast<double>() - line.lazyProduct(Eigen::Matrix2d{{0.6, -0.8}, {0.8, 0.6}})).norm(),
            50 * Eigen::NumTraits<Real>::epsilon());

  const auto powers = [](const Vector& d) {
    return (Matrix(d.size(), 3) << d, d.cwiseAbs(), d.cwiseAbs2()).finished();
  };
  Eigen::Vector4d along = Eigen::Vector4d::Zero();
  table.moments_along(size, stored.data(), 0.5, 2, weights.data(), along.data());
  EXPECT_EQ(along[3], 2 * (line.col(0).array() - 0.5).abs().maxCoeff());
  EXPECT_LT((along.head(3) - powers(2 * (line.col(0).array() - 0.5)).transpose().lazyProduct(weights)).norm(), 1e-11);
  Matrix across = Matrix::Zero(size, 4);
  double* const sums[] = {across.col(0).data(), across.col(1).data(), across.col(2).data(), across.col(3).data()};
  const Real* const first = stored.col(0).data();
  table.moments_across(size, {{first, first, first, stored.col(1).data()}, {}, {{1, 0.5, 1.5, 7}}},
                       stored.col(1).data(), weights.data(), sums);
  EXPECT_EQ(across.col(3), (line.col(0) - line.col(1)).cwiseProduct(weights).cwiseAbs());
  EXPECT_LT((across.leftCols(3) - 3 * powers((line.col(0) - line.col(1)).cwiseProduct(weights))).norm(), 1e-11);
}

// Small whole numbers make every sum exact.
void check_coarse(const InstructionSet& set, Index size) {
  const Matrix given = 10 * random_matrix(size, group, 1);
  const Vector ones = Vector::Ones(size);
  Lines2D<Coarse> stored(size, group);
  Lines<Coarse> lines{};
  for (int l = 0; l < group; ++l) {
    set.twice.copy_to_coarse({size, &given(0, l), &given(0, l), nullptr, nullptr, 0, ones.data(), 1}, &stored(0, l));
    lines.entries[l] = &stored(0, l);
    lines.factor[0][l] = l;
  }
  const Eigen::MatrixXf entries = given.array().round().cast<float>();
  ASSERT_EQ(stored.cast<float>(), entries);

  const Eigen::VectorXf start = (4 * random_probe(size, 2)).array().round().cast<float>();
  const Eigen::VectorXf weights = start.cwiseAbs();
  EXPECT_EQ(set.coarse.weighted_square(size, &stored(0, 0), weights.data()), entries.col(0).cwiseAbs2().dot(weights));
  for (const float factor : {0.0F, 3.0F}) {
    for (const float* weight : {weights.data(), static_cast<const float*>(nullptr)}) {
      Eigen::VectorXf vector = start;
      const double product =
          set.coarse.add_then_dot(size, factor, &stored(0, 0), vector.data(), weight, &stored(0, 1), &stored(0, 2));
      EXPECT_EQ(vector, start + factor * entries.col(0));
      EXPECT_EQ(product,
                entries.col(1).dot(weight != nullptr ? Eigen::VectorXf(vector.cwiseProduct(weights)) : vector));
    }
  }

  Lines<Coarse> dotted = lines;
  Eigen::VectorXf output = start;
  set.coarse.pass({&dotted, &lines, nullptr, {start.data()}, {output.data()}, 1, 0, size});
  EXPECT_EQ(output, start + entries.lazyProduct(Eigen::Vector4f(0, 1, 2, 3)));
  for (int l = 0; l < group; ++l) EXPECT_EQ(dotted.factor[0][l], entries.col(l).dot(start));
}

template <class Real>
void check(const Table<Real>& table) {
  for (const Index size : {1, 7, 8, 9, 64, 101}) {
    check_single_lines(table, size);
    for (const int vectors : {1, 2}) {
      for (const bool shifted : {false, true}) check_pass(table, size, vectors, shifted);
    }
  }
}

TEST(Kernels, AgreeWithPlainLoopsOnEveryInstructionSet) {
  ASSERT_NE(supported(0), nullptr);
  for (int rank = 0; const InstructionSet* set = supported(rank); ++rank) {
    SCOPED_TRACE(set->name);
    check(set->single);
    check(set->twice);
    for (const Index size : {1, 15, 16, 17, 48, 101}) check_coarse(*set, size);
  }
}

}  // namespace
}  // namespace glmamp::kernels
