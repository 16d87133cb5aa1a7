#include "design/products.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/buffer.hpp"
#include "core/cost.hpp"

namespace glmamp {
namespace {

Range hull(Range a, Range b) { return {std::min(a.begin, b.begin), std::max(a.end, b.end)}; }

// The columns that some vector uses.
struct Support {
  explicit Support(const ConstVectors& x) : users(x.rows(), Range{x.cols(), 0}) {
    for (Index v = 0; v < x.cols(); ++v) {
      for (Index j = 0; j < x.rows(); ++j) {
        if (x(j, v) == 0) continue;
        if (users[j].end == 0) columns.push_back(j);
        users[j] = hull(users[j], {v, v + 1});
        ++nonzeros;
      }
    }
  }

  Range users_of(Indices some) const {
    Range all = users[some[0]];
    for (const Index j : some) all = hull(all, users[j]);
    return all;
  }

  std::vector<Index> columns;  // in the order in which the vectors take them up
  std::vector<Range> users;    // for each of the matrix's columns, from its first vector to its last
  double nonzeros = 0;
};

void one_by_one(Context& context, const Storage& storage, Indices columns, const ConstVectors& x, Block<double> z) {
  const std::vector<double> centres(columns.size());
  for (Index v = 0; v < x.cols(); ++v)
    storage.multiply(context, {columns, centres}, x(columns, v), as_matrix(z).col(v));
}

// Packing an entry, here and again in the BLAS, costs about as much as reading it four times.
double panel_cost(const Storage& storage, const Support& support, Index vectors) {
  return static_cast<double>(storage.rows) * support.columns.size() * (4 + cost::level3(vectors, sizeof(double)));
}

// Columns that enter a path late share a panel, which is multiplied only by the points that use it.
void by_panels(Context& context, const Storage& storage, const Support& support, const ConstVectors& x,
               Block<double> z) {
  const Index used = std::ssize(support.columns);
  const Index band = std::min<Index>(storage.rows, 384);
  const Index depth = std::min<Index>(used, 128);
  Matrix transposed = x(support.columns, Eigen::all).transpose();
  const Block<double> factors{transposed.data(), z.columns, used, z.columns};
  const std::vector<double> zeros(depth);
  const std::vector<double> ones(std::max(band, depth), 1);
  const auto unscaled = [&](Indices indices) { return Scaled{indices, In(ones).first(indices.size())}; };
  const bool by_rows = storage.by_rows;

  const Index parts = std::min(context.parts_for(panel_cost(storage, support, z.columns)), storage.rows);
  context.parallel(parts, [&](Index part) {
    const Buffer<double> buffer(by_rows ? depth : band, by_rows ? band : depth);
    const Range own = share(storage.rows, part, parts);
    for (Index top = own.begin; top < own.end; top += band) {
      const Range rows{top, std::min(top + band, own.end)};
      std::vector<Index> indices(rows.size());
      std::iota(indices.begin(), indices.end(), top);
      as_matrix(z.part(rows, {0, z.columns})).setZero();
      for (Index left = 0; left < used; left += depth) {
        const Index width = std::min(depth, used - left);
        const Indices columns = Indices(support.columns).subspan(left, width);
        const Range users = support.users_of(columns);
        const Block<double> panel = by_rows ? buffer.corner(width, rows.size()) : buffer.corner(rows.size(), width);
        storage.pack(unscaled(indices), unscaled(columns), In(zeros).first(width), panel);
        blas::gemm(1.0, by_rows ? blas::Op::transposed : blas::Op::plain, panel, blas::Op::transposed,
                   factors.part(users, {left, left + width}), 1.0, z.part(rows, users));
      }
    }
  });
}

}  // namespace

void multiply_many(Context& context, const Storage& storage, const ConstVectors& x, Block<double> z) {
  if (z.rows == 0) return;
  if (z.columns == 1) return one_by_one(context, storage, all_indices(storage.columns), x, z);
  Support support(x);
  if (support.columns.empty()) return void(as_matrix(z).setZero());
  if (storage.by_rows) std::ranges::sort(support.columns);

  // One by one, a matrix in columns is read only where a coefficient is not zero.
  const double passes = storage.by_rows ? z.columns : support.nonzeros / support.columns.size();
  const bool small_sizes = std::max({storage.rows, storage.columns, z.columns}) <= std::numeric_limits<int>::max();
  if (small_sizes && storage.kind != Storage::Kind::products_only &&
      panel_cost(storage, support, z.columns) < passes * storage.product_cost(support.columns))
    return by_panels(context, storage, support, x, z);
  std::ranges::sort(support.columns);
  one_by_one(context, storage, support.columns, x, z);
}

}  // namespace glmamp
