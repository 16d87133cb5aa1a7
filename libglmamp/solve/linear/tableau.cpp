#include "solve/linear/tableau.hpp"

#include "core/cost.hpp"
#include "core/transpose.hpp"
#include "core/triangular.hpp"

namespace glmamp {
namespace {

Index spare_rows(Index columns) { return 8 + columns / 4; }

}  // namespace

Tableau::Tableau(const Design& design, Scaled rows)
    : context_(design.context()),
      size_(design.columns()),
      typical_entry_(1 / std::sqrt(design.rows())),
      order_(all_indices(rows.size())),
      pivots_(size_),
      lower_(rows.size() + spare_rows(size_), size_),
      upper_(size_, size_) {
  design.copy(rows, Vector::Ones(size_), Side::columns, lower_.corner(rows.size(), size_));
  factorise({0, size_});
  const Index count = std::ssize(order_) - size_;
  context_.in_brief_parts(cost::level3(count * square(size_), sizeof(double)), [&](Index part, Index parts) {
    const Range own = share(count, part, parts);
    if (own.size() > 0)
      blas::trsm(lower(), lower_.all().part({size_ + own.begin, size_ + own.end}, {0, size_}), blas::Op::plain);
  });
}

double Tableau::bytes(double rows, double columns) {
  return sizeof(double) * (rows + spare_rows(static_cast<Index>(columns)) + columns) * columns;
}

double Tableau::cost(double rows, double columns) {
  return cost::level3(square(columns) * (rows - columns * 2 / 3), sizeof(double)) * 1.5 +
         cost::fresh_byte * bytes(rows, columns);
}

void Tableau::factorise(Range columns) {
  if (columns.size() == 1) return choose_pivot(columns.begin);
  const Range left{columns.begin, (columns.begin + columns.end) / 2};
  factorise(left);
  const Block<double> a = lower_.all();
  const Range below{left.end, std::ssize(order_)};
  const Index count = columns.end - left.end;
  const double work = cost::level3((below.size() + left.size()) * left.size() * count, sizeof(double));
  context_.in_brief_parts(work, [&](Index part, Index parts) {
    const Range own = share(count, part, parts);
    const Range right{left.end + own.begin, left.end + own.end};
    if (right.size() == 0) return;
    exchange_rows(left, right);
    const Block<double> u = upper_.all().part(right, left);
    transpose(a.part(left, right), u);
    triangular::divide(a.part(left, left), u);
    blas::gemm<double>(-1, blas::Op::plain, a.part(below, left), blas::Op::transposed, u, 1, a.part(below, right));
  });
  factorise({left.end, columns.end});
  exchange_rows({left.end, columns.end}, left);
}

void Tableau::choose_pivot(Index column) {
  const auto entries = [&] { return as_matrix(lower_.corner(std::ssize(order_), size_)).col(column); };
  const auto rest = [&] { return entries().tail(std::ssize(order_) - column); };
  Index pivot = std::ssize(order_);
  if (const double largest = rest().lpNorm<Eigen::Infinity>(); largest > 1e-9 * typical_entry_) {
    for (pivot = column; std::abs(entries()[pivot]) < largest;) ++pivot;
  } else if (pivot == lower_.all().rows) {
    complete_ = false;
    entries()[pivot = column] = typical_entry_;
  } else {
    order_.push_back(pivot);
    as_matrix(lower_.all()).row(pivot).setZero();
    entries()[pivot] = typical_entry_;
  }
  pivots_[column] = pivot;
  std::swap(order_[column], order_[pivot]);
  exchange_rows({column, column + 1}, {column, column + 1});
  rest() *= 1 / (upper_.all()(column, column) = entries()[column]);
  entries()[column] = 1;
}

void Tableau::exchange_rows(Range pivots, Range columns) {
  for (Index j = columns.begin; j < columns.end; ++j) {
    double* const entries = lower_.all().column(j);
    for (Index k = pivots.begin; k < pivots.end; ++k) std::swap(entries[k], entries[pivots_[k]]);
  }
}

Design Tableau::others() const {
  const Block<double> all = lower_.all();
  return {context_, make_dense<double>(std::ssize(order_) - size_, size_, false, all.data + size_, all.stride)};
}

Vector Tableau::coefficients(Vector z) const {
  triangular::solve(lower(), as_output(z));
  triangular::solve_transposed(upper_.all(), as_output(z));
  return z;
}

Vector Tableau::scores(Vector c) const {
  triangular::solve(upper_.all(), as_output(c));
  triangular::solve_transposed(lower(), as_output(c));
  return c;
}

}  // namespace glmamp
