// Compressed sparse matrices. CSC and CSR are the same code, on lines that are columns or rows.
#include <algorithm>
#include <cmath>

#include "core/cost.hpp"
#include "core/error.hpp"
#include "design/sparse_arrays.hpp"
#include "design/uncentred.hpp"

namespace glmamp {
namespace {

template <class Int>
class Sparse final : public Uncentred, SparseArrays<Int> {
  using Arrays = SparseArrays<Int>;
  using Arrays::base_, Arrays::entries_, Arrays::indices_, Arrays::length_, Arrays::lines_;
  using Arrays::extent, Arrays::for_each_in_line, Arrays::position, Arrays::stored;

 public:
  Sparse(Index rows, Index columns, bool by_rows, const Int* starts, const Int* indices, const double* entries,
         Index stored, Index base)
      : Uncentred(Kind::sparse, rows, columns, by_rows),
        Arrays(by_rows ? rows : columns, by_rows ? columns : rows, starts, indices, entries, stored, base) {}

  double bytes() const override { return stored() * (sizeof(Int) + sizeof(double)) + lines_ * sizeof(Int); }
  double product_cost(Indices selected) const override {
    if (by_rows) return cost::sparse_entry * stored() + columns;
    if (std::ssize(selected) == columns) return cost::sparse_entry * stored();
    double count = 0;
    for (const Index j : selected) count += extent(j).size();
    return cost::sparse_entry * count;
  }

  void check_finite() const override {
    for_each_entry([](Index i, Index j, double entry) {
      if (!std::isfinite(entry)) fail_entry(entry, i, j);
    });
  }

  PowerSums power_sums(Context& context, const Vector& weights, const Vector& unit, bool /*exact*/) const override {
    // Only a column with no implicit zero can have a mean far above its spread, and needs a shift.
    PowerSums result{Vector::Zero(columns), Matrix::Zero(columns, 3)};
    const Index weighted = (weights.array() > 0).count();
    const auto add = [&](Index i, Index j, double entry, auto&& sums) {
      const double d = (entry - result.shift[j]) * unit[j];
      sums += Eigen::RowVector3d(weights[i] * d, weights[i] * std::abs(d), weights[i] * d * d);
    };
    const auto find_shift = [&](Index i, Index j, double entry, Index& missing) {
      if (weights[i] > 0 && --missing == 0) result.shift[j] = entry;
    };
    if (by_rows) {
      std::vector<Index> missing(columns, weighted);
      Pace pace(context);
      for_each_entry([&](Index i, Index j, double entry) { pace(1), find_shift(i, j, entry, missing[j]); });
      for_each_entry([&](Index i, Index j, double entry) { pace(1), add(i, j, entry, result.sums.row(j)); });
      return result;
    }
    for_each_block(context, columns, context.parts_for(cost::sparse_entry * stored()), [&](Index, Range block) {
      for (Index j = block.begin; j < block.end; ++j) {
        if (Index missing = weighted; extent(j).size() >= missing)
          for_each_in_line(j, [&](Index i, double entry) { find_shift(i, j, entry, missing); });
        Eigen::RowVector3d sums = Eigen::RowVector3d::Zero();
        for_each_in_line(j, [&](Index i, double entry) { add(i, j, entry, sums); });
        result.sums.row(j) = sums;
      }
    });
    return result;
  }

  bool can_sweep() const override { return !by_rows; }

  void sweep(Context& context, Selection selection, const ConstVectors& input, Vectors middle, Vectors output,
             const Visit& visit) const override {
    const Index parts = parts_for_sums(context, selection.columns);
    const Eigen::RowVectorXd totals = input.colwise().sum();
    std::vector<Matrix> partial(parts, Matrix::Zero(rows, input.cols()));
    for_each_block(context, middle.rows(), parts, [&](Index part, Range block) {
      for (Index v = 0; v < input.cols(); ++v) {
        for (Index k = block.begin; k < block.end; ++k)
          middle(k, v) = dot(selection.columns[k], input.col(v).data()) - totals[v] * selection.centres[k];
      }
      visit(block);
      for (Index v = 0; v < input.cols(); ++v) {
        for (Index k = block.begin; k < block.end; ++k)
          add(selection.columns[k], middle(k, v), partial[part].col(v).data());
      }
    });
    output.rowwise() = -as_vector(selection.centres).transpose().lazyProduct(middle).eval();
    for (const Matrix& own : partial) output += own;
  }

  void pack(Scaled selected_rows, Scaled selected_columns, In centres, AnyBlock any_panel) const override {
    const Scaled lines = by_rows ? selected_rows : selected_columns;
    const Scaled along = by_rows ? selected_columns : selected_rows;

    const auto [least, most] = std::ranges::minmax(along.indices);
    std::vector<Index> slot(most - least + 1, -1);
    for (Index k = 0; k < along.size(); ++k) slot[along.indices[k] - least] = k;
    std::visit(
        [&, least = least, most = most]<class Packed>(Block<Packed> panel) {
          for (Index l = 0; l < lines.size(); ++l) {
            const auto set = [&](Index k, double entry) {
              panel(k, l) =
                  static_cast<Packed>((entry - centres[by_rows ? k : l]) * lines.factors[l] * along.factors[k]);
            };
            for (Index k = 0; k < along.size(); ++k) set(k, 0);
            const Range all = extent(lines.indices[l]);
            Index e = std::lower_bound(indices_ + all.begin, indices_ + all.end, least + base_) - indices_;
            for (; e < all.end && position(e) <= most; ++e) {
              if (const Index k = slot[position(e) - least]; k >= 0) set(k, entries_[e]);
            }
          }
        },
        any_panel);
  }

  SparseLines extract(Context& context, Scaled selected_columns, Side lines) const override {
    const Indices selected = selected_columns.indices;
    const bool as_rows = lines == Side::rows;
    std::vector<Index> slot(by_rows ? columns : 0, -1);
    for (Index k = 0; by_rows && k < std::ssize(selected); ++k) slot[selected[k]] = k;
    const Index count = as_rows ? rows : std::ssize(selected);
    const Index parts =
        as_rows == by_rows ? context.parts_for(product_cost(selected)) : parts_for_sums(context, selected);
    const std::vector<Index> edges = balanced_edges(selected, parts);
    // Where the copy's lines cut across the matrix's, each part fills a stretch of every one.
    std::vector<std::vector<Index>> next(as_rows == by_rows ? 1 : parts, std::vector<Index>(count));
    const auto for_each_copied = [&](const auto& work) {
      context.parallel(parts, [&](Index part) {
        Index* const own = next[part % next.size()].data();
        Pace pace(context);
        for (Index l = edges[part]; l < edges[part + 1]; ++l) {
          const Index line = by_rows ? l : selected[l];
          pace(10 * extent(line).size());
          for_each_in_line(line, [&](Index at, double entry) {
            const Index i = by_rows ? l : at;
            if (const Index k = by_rows ? slot[at] : l; k >= 0)
              work(own[as_rows ? i : k], as_rows ? k : i, entry * selected_columns.factors[k]);
          });
        }
      });
    };

    if (as_rows || by_rows) {
      for_each_copied([](Index& size, Index, double) { ++size; });
    } else {
      for (Index k = 0; k < count; ++k) next[0][k] = extent(selected[k]).size();
    }
    SparseLines copy{std::vector<Index>(count + 1), {}};
    for (Index l = 0; l < count; ++l) {
      Index& end = copy.starts[l + 1] = copy.starts[l];
      for (std::vector<Index>& own : next) end += std::exchange(own[l], end);
    }
    copy.entries = std::make_unique_for_overwrite<SparseLines::Entry[]>(copy.starts.back());
    for_each_copied([entries = copy.entries.get()](Index& place, Index position, double value) {
      entries[place++] = {static_cast<std::uint32_t>(position), static_cast<float>(std::clamp(value, -1e30, 1e30))};
    });
    return copy;
  }

 private:
  // Cuts the selected columns, or all rows, into parts with about as much work in each.
  std::vector<Index> balanced_edges(Indices selected, Index parts) const {
    constexpr Index line_cost = 6;  // in entries
    const Index count = by_rows ? rows : std::ssize(selected);
    const double quota = (product_cost(selected) / cost::sparse_entry + line_cost * count) / parts;
    std::vector<Index> edges{0};
    for (Index l = 0, entries = 0; l < count && std::ssize(edges) < parts; ++l) {
      entries += line_cost + extent(by_rows ? l : selected[l]).size();
      if (entries >= quota * edges.size()) edges.push_back(l + 1);
    }
    edges.resize(parts + 1, count);
    return edges;
  }

  void for_each_entry(const auto& visit) const {
    for (Index l = 0; l < lines_; ++l) {
      for_each_in_line(l, [&](Index k, double entry) { visit(by_rows ? l : k, by_rows ? k : l, entry); });
    }
  }

  Vector plain_multiply(Context& context, Indices selected, const Operand& x) const override {
    if (by_rows) return dots(context, selected, widen(selected, x));
    return sums(context, selected, x);
  }
  Vector plain_adjoint(Context& context, Indices selected, const Operand& u) const override {
    if (by_rows) return sums(context, selected, u)(selected);
    return dots(context, selected, u);
  }

  // Calls visit(part, block) for blocks of [0, count). Parts take them in turn, because the longest lines often stand
  // together.
  void for_each_block(Context& context, Index count, Index parts, const auto& visit) const {
    const Index block = std::clamp<Index>(std::min(count / (16 * parts), 100'000 * lines_ / (stored() + 1)), 1, 64);
    context.parallel(parts, [&](Index part) {
      Pace pace(context);
      for (Index first = part * block; first < count; first += parts * block) {
        visit(part, Range{first, std::min(first + block, count)});
        pace(block * (10 + stored() / std::max<Index>(lines_, 1)));
      }
    });
  }

  double dot(Index line, const double* vector) const {
    return sum_over(extent(line), [&](Index e) { return entries_[e] * vector[position(e)]; });
  }

  void add(Index line, double factor, double* vector) const {
    if (factor != 0) for_each_in_line(line, [&](Index at, double entry) { vector[at] += factor * entry; });
  }

  // Both take the selected columns, or all rows.
  Vector dots(Context& context, Indices selected, const Operand& input) const {
    Vector result(by_rows ? rows : std::ssize(selected));
    for_each_block(context, result.size(), context.parts_for(product_cost(selected)), [&](Index, Range block) {
      for (Index k = block.begin; k < block.end; ++k) result[k] = dot(by_rows ? k : selected[k], input.data());
    });
    return result;
  }

  Vector sums(Context& context, Indices selected, const Operand& factors) const {
    Matrix partial = Matrix::Zero(length_, parts_for_sums(context, selected));
    for_each_block(context, factors.size(), partial.cols(), [&](Index part, Range block) {
      for (Index k = block.begin; k < block.end; ++k)
        add(by_rows ? k : selected[k], factors[k], partial.col(part).data());
    });
    return partial.rowwise().sum();
  }

  // Each part has a result of its own, which must cost less to add up than to fill.
  Index parts_for_sums(Context& context, Indices selected) const {
    const double work = product_cost(selected);
    return std::min(context.parts_for(work), 1 + static_cast<Index>(work / (10.0 * length_ + 1)));
  }
};

}  // namespace

template <class Int>
std::shared_ptr<Storage> make_sparse(Index rows, Index columns, bool by_rows, const Int* starts, const Int* indices,
                                     const double* entries, Index stored, Index base) {
  check_shape(rows, columns);
  require(base == 0 || base == 1, "base is ", base, ", but must be 0 or 1");
  require(starts != nullptr, "starts is a null pointer");
  require(stored == 0 || indices != nullptr, "indices is a null pointer");
  require(stored == 0 || entries != nullptr, "entries is a null pointer");
  return std::make_shared<Sparse<Int>>(rows, columns, by_rows, starts, indices, entries, stored, base);
}

template std::shared_ptr<Storage> make_sparse(Index, Index, bool, const std::int32_t*, const std::int32_t*,
                                              const double*, Index, Index);
template std::shared_ptr<Storage> make_sparse(Index, Index, bool, const std::int64_t*, const std::int64_t*,
                                              const double*, Index, Index);

}  // namespace glmamp
