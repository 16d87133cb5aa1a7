#include "infer/intervals/independence.hpp"

#include "core/error.hpp"
#include "core/rows.hpp"
#include "design/gram.hpp"
#include "infer/distributions.hpp"
#include "infer/hessian.hpp"

namespace glmamp {
namespace {

// Of the squared correlations between distinct columns: each column's largest, and the sum over the pairs.
struct Squares {
  Vector largest;
  double sum = 0;
};

Squares squared_correlations(const Design& design, const WeightedRows& rows) {
  Context& context = design.context();
  const Index p = design.columns();
  const auto width = static_cast<Index>(std::clamp(context.memory_limit / 16 / max_ranks(rows.size()), 1.0, 1024.0));
  const std::vector<Index> columns = all_indices(p);
  const Buffer<float> left(rows.size(), std::min(width, p));
  const Buffer<float> right(rows.size(), std::min(width, p));
  const Buffer<float> products(width, width);
  const auto load = [&](Index begin, const Buffer<float>& buffer) {
    const Block<float> panel = buffer.corner(rows.size(), std::min(width, p - begin));
    design.subset(Indices(columns).subspan(begin, panel.columns)).pack_rows(rows.scaled(), panel);
    return panel;
  };
  Squares squares{Vector::Zero(p)};
  const auto record = [&](Index begin, const Vector& values) {
    squares.largest.segment(begin, values.size()) = squares.largest.segment(begin, values.size()).cwiseMax(values);
  };
  for (Index i = 0; i < p; i += width) {
    const Block<float> a = load(i, left);
    for (Index j = i; j < p; j += width) {
      const Block<float> b = j == i ? a : load(j, right);
      const Block<float> c = products.corner(a.columns, b.columns);
      context.in_brief_parts(1.0 * a.rows * a.columns * b.columns / 32, [&](Index part, Index parts) {
        const Range own = share(b.columns, part, parts);
        blas::gemm<float>(1, blas::Op::transposed, a, blas::Op::plain, b.part({0, b.rows}, own), 0,
                          c.part({0, c.rows}, own));
      });
      if (j == i) as_matrix(c).triangularView<Eigen::Upper>().setZero();
      Matrix values = as_matrix(c).cast<double>();
      add_ranks({values.data(), static_cast<std::size_t>(values.size())});
      context.checkpoint_together();
      values = values.cwiseAbs2();
      squares.sum += values.sum();
      record(i, values.rowwise().maxCoeff());
      record(j, values.colwise().maxCoeff());
    }
  }
  return squares;
}

}  // namespace

Independence::Independence(const Problem& problem) {
  std::vector<Index> columns;
  for (Index j = problem.design.first_stored(); j < problem.design.columns(); ++j) {
    if (!held_at_zero(problem.penalty.terms[j])) columns.push_back(j);
  }
  const Vector& weights = problem.loss->weights();
  const double p = columns.size();
  const double n = square(problem.design.total_rows()) / dot_rows(weights, weights) - problem.design.first_stored();
  if (n < 48 || !problem.design.has_entries() || n * p * p > 1e14) {
    objection = n < 48 ? "there are too few rows to tell" : "the design is too large or too implicit to check";
    return;
  }
  if (p < 2) return;
  const Squares squares = squared_correlations(problem.design.subset(columns), WeightedRows(weights));

  // Each squared correlation has mean 1 / n, and chance alone rarely takes any of them past the limit.
  const double pairs = p * (p - 1) / 2;
  const double t = square(student_critical_value(0.01 / pairs, n - 1));
  for (Index k = 0; k < std::ssize(columns); ++k) {
    if (squares.largest[k] > t / (t + n - 1)) entangled.push_back(columns[k]);
  }
  // Unequal weights and lengths of columns blur that mean by a share of order 1 / n.
  const double blur = max_rows(weights) > 1 + 1e-9 ? 4 * pairs / square(n) : 0;
  const double excess = squares.sum - pairs / n - blur - entangled.size() / 2.0;
  if (excess > 4 * std::sqrt(2 * pairs) / n || entangled.size() > 0.05 * p) objection = "the columns are correlated";
}

}  // namespace glmamp
