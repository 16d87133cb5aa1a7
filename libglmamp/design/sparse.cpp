// Compressed sparse matrices. CSC and CSR are the same code, on lines that are columns or rows.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cost.hpp"
#include "core/error.hpp"
#include "design/uncentred.hpp"

namespace glmamp {
namespace {

template <class Int>
class Sparse final : public Uncentred {
 public:
  Sparse(Index rows, Index columns, bool by_rows, const Int* starts, const Int* indices, const double* entries,
         Index stored, Index base)
      : Uncentred(Kind::sparse, rows, columns, by_rows),
        lines_(by_rows ? rows : columns),
        length_(by_rows ? columns : rows),
        starts_(starts),
        indices_(indices),
        entries_(entries),
        base_(base) {
    if (!check_structure(stored)) sort_and_merge();
  }

  double bytes() const override { return stored() * (sizeof(Int) + sizeof(double)) + lines_ * sizeof(Int); }
  double product_cost(Indices selected) const override {
    if (by_rows) return cost::sparse_entry * stored() + columns;
    double count = 0;
    for (const Index j : selected) count += starts_[j + 1] - starts_[j];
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
    std::vector<Index> missing(columns, (weights.array() > 0).count());
    Pace pace(context);
    for_each_entry([&](Index i, Index j, double entry) {
      pace(1);
      if (weights[i] > 0 && --missing[j] == 0) result.shift[j] = entry;
    });
    for_each_entry([&](Index i, Index j, double entry) {
      pace(1);
      const double d = (entry - result.shift[j]) * unit[j];
      result.sums.row(j) += Eigen::RowVector3d(weights[i] * d, weights[i] * std::abs(d), weights[i] * d * d);
    });
    return result;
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
    Pace pace(context);
    const auto for_each_selected = [&](const auto& work) {
      const auto visit = [&](Index i, Index k, double entry) {
        pace(1);
        work(i, k, entry);
      };
      if (by_rows)
        return for_each_entry([&](Index i, Index j, double entry) {
          if (slot[j] >= 0) visit(i, slot[j], entry);
        });
      for (Index k = 0; k < std::ssize(selected); ++k) {
        for_each_in_line(selected[k], [&](Index i, double entry) { visit(i, k, entry); });
      }
    };
    SparseLines copy;
    copy.starts.resize((as_rows ? rows : std::ssize(selected)) + 1);
    for_each_selected([&](Index i, Index k, double) { ++copy.starts[(as_rows ? i : k) + 1]; });
    std::partial_sum(copy.starts.begin(), copy.starts.end(), copy.starts.begin());
    copy.positions.reserve(copy.starts.back());
    copy.entries.reserve(copy.starts.back());
    while (std::ssize(copy.entries) < copy.starts.back()) {
      context.checkpoint();
      copy.entries.resize(std::min(std::ssize(copy.entries) + (1 << 20), copy.starts.back()));
      copy.positions.resize(copy.entries.size());
    }
    std::vector<Index> next = copy.starts;
    for_each_selected([&](Index i, Index k, double entry) {
      const Index e = next[as_rows ? i : k]++;
      copy.positions[e] = static_cast<std::uint32_t>(as_rows ? k : i);
      copy.entries[e] = entry * selected_columns.factors[k];
    });
    return copy;
  }

 private:
  Index stored() const { return starts_[lines_] - base_; }
  Range extent(Index line) const { return {starts_[line] - base_, starts_[line + 1] - base_}; }
  Index position(Index e) const { return indices_[e] - base_; }

  void for_each_in_line(Index line, const auto& visit) const {
    const Range range = extent(line);
    for (Index e = range.begin; e < range.end; ++e) visit(position(e), entries_[e]);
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

  // Calls visit(part, k, line) for the selected columns or for all rows. Parts take blocks in turn, because the
  // longest lines often stand together.
  void for_each_line(Context& context, Indices selected, Index parts, const auto& visit) const {
    const Index count = by_rows ? rows : std::ssize(selected);
    const Index block = std::clamp<Index>(count / (16 * parts), 1, 256);
    context.parallel(parts, [&](Index part) {
      Pace pace(context);
      for (Index first = part * block; first < count; first += parts * block) {
        for (Index k = first; k < std::min(first + block, count); ++k) {
          const Index line = by_rows ? k : selected[k];
          visit(part, k, line);
          pace(extent(line).size());
        }
      }
    });
  }

  Vector dots(Context& context, Indices selected, const Operand& input) const {
    Vector result(by_rows ? rows : std::ssize(selected));
    for_each_line(context, selected, context.parts_for(product_cost(selected)), [&](Index, Index k, Index line) {
      double sum = 0;
      for_each_in_line(line, [&](Index at, double entry) { sum += entry * input[at]; });
      result[k] = sum;
    });
    return result;
  }

  Vector sums(Context& context, Indices selected, const Operand& factors) const {
    // Each part has a result of its own, which must cost less to add up than to fill.
    const double work = product_cost(selected);
    const Index parts = std::min(context.parts_for(work), 1 + static_cast<Index>(work / (10.0 * length_ + 1)));
    Matrix partial = Matrix::Zero(length_, parts);
    for_each_line(context, selected, parts, [&](Index part, Index k, Index line) {
      double* const own = partial.col(part).data();
      const double factor = factors[k];
      if (factor != 0) for_each_in_line(line, [&](Index at, double entry) { own[at] += factor * entry; });
    });
    return partial.rowwise().sum();
  }

  // Returns whether the indices of each line increase.
  bool check_structure(Index count) const {
    require(starts_[0] == base_, "starts begins with ", starts_[0], ", but must begin with the base ", base_);
    for (Index l = 0; l < lines_; ++l) require(starts_[l] <= starts_[l + 1], "starts decreases at position ", l + 2);
    require(stored() == count, "starts accounts for ", stored(), " entries, but stored is ", count);
    bool increasing = true;
    for (Index l = 0; l < lines_; ++l) {
      const Range range = extent(l);
      for (Index e = range.begin; e < range.end; ++e) {
        if (indices_[e] < base_ || position(e) >= length_) {
          fail("indices is ", indices_[e], " at position ", e + 1, ", but must lie in [", base_, ", ",
               length_ - 1 + base_, "]");
        }
        increasing &= e == range.begin || indices_[e - 1] < indices_[e];
      }
    }
    return increasing;
  }

  // Switches to a tidy copy of the caller's arrays.
  void sort_and_merge() {
    own_starts_.push_back(0);
    own_indices_.reserve(stored());
    own_entries_.reserve(stored());
    std::vector<std::pair<Index, double>> line;
    for (Index l = 0; l < lines_; ++l) {
      line.clear();
      for_each_in_line(l, [&](Index at, double entry) { line.emplace_back(at, entry); });
      std::ranges::stable_sort(line, {}, &std::pair<Index, double>::first);
      for (std::size_t k = 0; k < line.size(); ++k) {
        if (k == 0 || line[k].first != line[k - 1].first) {
          own_indices_.push_back(static_cast<Int>(line[k].first));
          own_entries_.push_back(0);
        }
        own_entries_.back() += line[k].second;
      }
      own_starts_.push_back(static_cast<Int>(own_indices_.size()));
    }
    starts_ = own_starts_.data();
    indices_ = own_indices_.data();
    entries_ = own_entries_.data();
    base_ = 0;
  }

  Index lines_, length_;
  const Int *starts_, *indices_;
  const double* entries_;
  Index base_;
  std::vector<Int> own_starts_, own_indices_;
  std::vector<double> own_entries_;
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
