#include "core/symmetric.hpp"

#include <algorithm>
#include <cmath>

#include "core/cost.hpp"
#include "core/kernels.hpp"

namespace glmamp {
namespace {

// Rows of a triangle, cut so that each part has the same area.
Range strip(Range rows, Index part, Index parts) {
  const auto edge = [&](Index k) {
    return rows.begin + std::lround(rows.size() * std::sqrt(static_cast<double>(k) / parts));
  };
  return {edge(part), edge(part + 1)};
}

}  // namespace

template <class Real>
void add_outer_product(Real alpha, blas::Op op, Block<Real> a, Index first_row, Block<Real> c, Index part,
                       Index parts) {
  using blas::Op;
  // BLAS would spend most of its time rearranging so few long columns.
  if (op == Op::transposed && parts == 1 && c.rows <= 128 && a.rows >= 200) {
    return kernels::best<Real>().inner_products(alpha, a.rows, a.data, a.stride, first_row, c.rows, c.data, c.stride);
  }
  const auto slice = [&](Range range) {
    return op == Op::plain ? a.part(range, {0, a.columns}) : a.part({0, a.rows}, range);
  };
  const auto add_rectangle = [&](Range rows, Range columns) {
    if (rows.size() == 0 || columns.size() == 0) return;
    const Op other = op == Op::plain ? Op::transposed : Op::plain;
    blas::gemm<Real>(alpha, op, slice(rows), other, slice(columns), 1, c.part(rows, columns));
  };
  const Range rows = strip({first_row, c.rows}, part, parts);
  add_rectangle({first_row, c.rows}, share(first_row, part, parts));
  add_rectangle(rows, {first_row, rows.begin});
  if (rows.size() > 0) blas::syrk<Real>(alpha, op, slice(rows), 1, c.part(rows, rows));
}

template <class Real>
void add_outer_product(Context& context, Real alpha, blas::Op op, Block<Real> a, Index first_row, Block<Real> c) {
  const double depth = op == blas::Op::plain ? a.columns : a.rows;
  const double work = cost::level3((square(c.rows) - square(first_row)) * depth / 2, sizeof(Real)) + c.rows * depth;
  context.in_brief_parts(work,
                         [&](Index part, Index parts) { add_outer_product(alpha, op, a, first_row, c, part, parts); });
}

template <class Real>
void mirror(Context& context, Block<Real> c, Index first_row) {
  constexpr Index tile = 16;
  const Index parts = context.parts_for(2.0 * (c.rows - first_row) * c.rows);
  context.parallel(parts, [&](Index part) {
    Pace pace(context);
    for (Index top = first_row + part * tile; top < c.rows; top += parts * tile) {
      pace(tile * top);
      const Index bottom = std::min(top + tile, c.rows);
      for (Index j = 0; j < bottom; ++j) {
        for (Index i = std::max(top, j + 1); i < bottom; ++i) c(j, i) = c(i, j);
      }
    }
  });
}

template void add_outer_product(float, blas::Op, Block<float>, Index, Block<float>, Index, Index);
template void add_outer_product(double, blas::Op, Block<double>, Index, Block<double>, Index, Index);
template void add_outer_product(Context&, float, blas::Op, Block<float>, Index, Block<float>);
template void add_outer_product(Context&, double, blas::Op, Block<double>, Index, Block<double>);
template void mirror(Context&, Block<float>, Index);
template void mirror(Context&, Block<double>, Index);

}  // namespace glmamp
