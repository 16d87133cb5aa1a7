#include "design/gram.hpp"

#include <algorithm>
#include <cmath>

#include "core/buffer.hpp"
#include "core/cost.hpp"
#include "core/error.hpp"
#include "core/rows.hpp"
#include "core/symmetric.hpp"

namespace glmamp {
namespace {

// Cuts A into panels along the dimension that the Gram matrix sums over.
template <class Real>
class Panels {
 public:
  Panels(const Design& design, Scaled rows, const Vector& column_factors, Side side, Index depth)
      : design_(design),
        rows_(rows),
        column_factors_(column_factors),
        side_(side),
        size_(side == Side::columns ? design.columns() : rows.size()),
        lines_are_summed_(design.storage().by_rows == (side == Side::columns)),
        buffer_(lines_are_summed_ ? size_ : depth, lines_are_summed_ ? depth : size_) {}

  blas::Op op() const { return lines_are_summed_ ? blas::Op::plain : blas::Op::transposed; }
  Block<Real> panel(Range summed) const {
    return lines_are_summed_ ? buffer_.corner(size_, summed.size()) : buffer_.corner(summed.size(), size_);
  }

  // Fills part `part` of the panel's lines.
  void pack(Range summed, Index part, Index parts) const {
    const Block<Real> whole = panel(summed);
    const Range lines = share(whole.columns, part, parts);
    const Range kept = lines_are_summed_ ? Range{0, size_} : lines;
    if (lines_are_summed_) summed = {summed.begin + lines.begin, summed.begin + lines.end};
    design_.pack(rows_.part(side_ == Side::columns ? summed : kept), side_ == Side::columns ? kept : summed,
                 as_input(column_factors_), whole.part({0, whole.rows}, lines));
  }

 private:
  const Design& design_;
  Scaled rows_;
  const Vector& column_factors_;
  Side side_;
  Index size_;
  bool lines_are_summed_;
  Buffer<Real> buffer_;
};

template <class Real>
void for_each_column(Block<Real> lower, Index first_row, const auto& visit) {
  for (Index j = 0; j < lower.columns; ++j) visit(j, Range{std::max(j, first_row), lower.rows});
}

template <class Real>
void set_zero(Context& context, Block<Real> lower, Index first_row) {
  Pace pace(context);
  for_each_column(lower, first_row, [&](Index j, Range rows) {
    std::fill_n(&lower(rows.begin, j), rows.size(), 0);
    pace(rows.size());
  });
}

template <class Real>
void add_own(const Design& design, Scaled rows, const Vector& column_factors, Side side, Index first_row, Real sign,
             Block<Real> result) {
  Context& context = design.context();
  const Index size = result.rows;
  const Index total = side == Side::columns ? rows.size() : design.columns();

  const Index depth = std::min<Index>(total, 384);

  // Threads share each panel of a large result. For a small one they take panels of their own, and add up.
  const Index parts = context.parts_for(cost::gram(size, total, sizeof(Real)));
  if (square(size) * sizeof(Real) > 1e6) {
    const Panels<Real> panels(design, rows, column_factors, side, depth);
    for (Index begin = 0; begin < total; begin += depth) {
      const Range summed{begin, std::min(begin + depth, total)};
      context.parallel(parts, [&](Index part) { panels.pack(summed, part, parts); });
      add_outer_product<Real>(context, sign, panels.op(), panels.panel(summed), first_row, result);
    }
    return;
  }
  std::vector<Buffer<Real>> partial(parts);
  context.parallel(parts, [&](Index part) {
    if (part > 0) set_zero(context, (partial[part] = Buffer<Real>(size, size)).all(), first_row);
    const Panels<Real> panels(design, rows, column_factors, side, depth);
    const Range own = share(total, part, parts);
    for (Index begin = own.begin; begin < own.end; begin += depth) {
      const Range summed{begin, std::min(begin + depth, own.end)};
      context.checkpoint();
      panels.pack(summed, 0, 1);
      add_outer_product<Real>(sign, panels.op(), panels.panel(summed), first_row,
                              part > 0 ? partial[part].all() : result, 0, 1);
    }
  });
  for (Index part = 1; part < parts; ++part) {
    for_each_column(result, first_row, [&](Index j, Range range) {
      for (Index i = range.begin; i < range.end; ++i) result(i, j) += partial[part].all()(i, j);
    });
  }
}

// A few columns at a time, so that the copy in double precision stays small.
template <class Real>
void add_up_ranks(Context& context, Block<Real> lower, Index first_row) {
  std::vector<double> sums;
  Index begin = 0;
  for_each_column(lower, first_row, [&](Index j, Range rows) {
    sums.insert(sums.end(), &lower(rows.begin, j), lower.column(j) + rows.end);
    if (sums.size() < 250'000 && j + 1 < lower.columns) return;
    add_ranks(sums);
    for (auto sum = sums.begin(); begin <= j; ++begin) {
      for (Index i = std::max(begin, first_row); i < lower.rows; ++i) lower(i, begin) = static_cast<Real>(*sum++);
    }
    sums.clear();
  });
  context.checkpoint_together();
}

}  // namespace

template <class Real>
void gram(const Design& design, Scaled rows, const Vector& column_factors, Side side, Index first_row,
          Block<Real> result) {
  require<std::logic_error>(side == Side::columns || !is_spread(), "spread rows have no Gram matrix of their own");
  if (result.rows == first_row) return;
  set_zero(design.context(), result, first_row);
  add_own<Real>(design, rows, column_factors, side, first_row, 1, result);
  if (is_spread()) add_up_ranks(design.context(), result, first_row);
}

template <class Real>
void add_gram(const Design& design, Scaled rows, Real sign, Block<Real> result) {
  add_own(design, rows, Vector::Ones(design.columns()), Side::columns, 0, sign, result);
}

template void add_gram(const Design&, Scaled, float, Block<float>);
template void add_gram(const Design&, Scaled, double, Block<double>);
template void gram(const Design&, Scaled, const Vector&, Side, Index, Block<float>);
template void gram(const Design&, Scaled, const Vector&, Side, Index, Block<double>);

}  // namespace glmamp
