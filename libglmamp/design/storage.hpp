// The caller's matrix, in whichever form it came. Solvers use it through Design.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "core/blas.hpp"
#include "core/context.hpp"
#include "core/vectors.hpp"

namespace glmamp {

// One or two vectors side by side.
using Vectors = Eigen::Ref<Matrix>;
using ConstVectors = Eigen::Ref<const Matrix>;
using Indices = std::span<const Index>;

// Some of the matrix's columns, each less its centre.
struct Selection {
  Indices columns;
  In centres;
};

// Some rows or columns, each times a factor.
struct Scaled {
  Indices indices;
  In factors;

  Index size() const { return std::ssize(indices); }
  Scaled part(Range range) const {
    return {indices.subspan(range.begin, range.size()), factors.subspan(range.begin, range.size())};
  }
};

// The rows with a positive weight, each with the weight's square root as its factor.
struct WeightedRows {
  explicit WeightedRows(const Vector& weights);
  static WeightedRows all(Index count) { return WeightedRows(Vector::Ones(count)); }
  Scaled scaled() const { return {indices, as_input(factors)}; }
  Index size() const { return std::ssize(indices); }

  std::vector<Index> indices;
  Vector factors;
};

template <class Real>
auto as_matrix(Block<Real> block) {
  return Eigen::MatrixX<Real>::Map(block.data, block.rows, block.columns, Eigen::OuterStride<>(block.stride));
}

// Entries rounded to whole numbers, which must lie within `coarse_range` of zero.
using Coarse = std::int16_t;
inline constexpr double coarse_range = 32760;

using AnyBlock = std::variant<Block<Coarse>, Block<float>, Block<double>>;

// With d = (entry - shift) unit, each column's weighted sums of d, |d| and d^2. A shift near the column's own values
// keeps a large mean from swamping the variance.
struct PowerSums {
  Vector shift;
  Matrix sums;       // three columns
  Vector most = {};  // the greatest |d| in any row, for dense matrices
};

enum class Side { columns, rows };

// Four partial sums keep a long line from waiting for each addition.
double sum_over(Range range, const auto& term) {
  double a = 0, b = 0, c = 0, d = 0;
  Index e = range.begin;
  for (; e + 4 <= range.end; e += 4) a += term(e), b += term(e + 1), c += term(e + 2), d += term(e + 3);
  for (; e < range.end; ++e) a += term(e);
  return (a + b) + (c + d);
}

// A copy of part of a sparse matrix in single precision, by columns or by rows.
struct SparseLines {
  struct Entry {
    std::uint32_t position;
    float value;
  };

  std::vector<Index> starts;
  std::unique_ptr<Entry[]> entries;

  void for_each(Index line, const auto& visit) const {
    for (Index e = starts[line]; e < starts[line + 1]; ++e) visit(entries[e].position, entries[e].value);
  }
  double dot(Index line, const auto* vector) const {
    return sum_over({starts[line], starts[line + 1]},
                    [&](Index e) { return entries[e].value * vector[entries[e].position]; });
  }
};

class Storage {
 public:
  enum class Kind { dense, sparse, products_only };
  using Visit = std::function<void(Range)>;

  Storage(Kind kind, Index rows, Index columns, bool by_rows)
      : kind(kind), rows(rows), columns(columns), by_rows(by_rows) {}
  virtual ~Storage() = default;

  const Kind kind;
  const Index rows, columns;
  const bool by_rows;  // whether its lines, the runs of entries that lie together, are rows

  virtual double bytes() const = 0;
  virtual double product_cost(Indices selected) const = 0;

  // Throws for the first entry that is not finite.
  virtual void check_finite() const = 0;
  // An operator estimates the sums of squares unless they must be exact.
  virtual PowerSums power_sums(Context& context, const Vector& weights, const Vector& unit, bool exact) const = 0;

  virtual void multiply(Context& context, Selection selection, const ConstVectors& x, Vectors z) const = 0;
  virtual void adjoint(Context& context, Selection selection, const ConstVectors& u, Vectors c) const = 0;

  // Two products in one pass, where `can_sweep`. For each range of lines, `middle` receives their products with
  // `input`; `visit` replaces those by factors; and `output` becomes the sum of the lines times their factors.
  // `visit` runs on any thread.
  virtual void sweep(Context& context, Selection selection, const ConstVectors& input, Vectors middle, Vectors output,
                     const Visit& visit) const;
  virtual bool can_sweep() const { return kind == Kind::dense; }

  // Copies a submatrix with its lines as the panel's columns. Rows come in increasing order. Not for operators.
  virtual void pack(Scaled selected_rows, Scaled selected_columns, In centres, AnyBlock panel) const;

  // For a matrix of coarse entries only.
  virtual const Coarse* coarse_line(Index /*line*/) const { return nullptr; }

  // For sparse matrices only.
  virtual SparseLines extract(Context& context, Scaled selected_columns, Side lines) const;

  // The squared singular values where the caller gave them: all of them, or one for all.
  std::vector<double> known_spectrum;
};

// Each checks sizes and structure, and borrows the arrays.
template <class Real>
std::shared_ptr<Storage> make_dense(Index rows, Index columns, bool by_rows, const Real* entries, Index stride);

template <class Int>
std::shared_ptr<Storage> make_sparse(Index rows, Index columns, bool by_rows, const Int* starts, const Int* indices,
                                     const double* entries, Index stored, Index base);

using ProductCallback = int (*)(void*, Index, const double*, Index, double*);
std::shared_ptr<Storage> make_operator(Index rows, Index columns, ProductCallback multiply, ProductCallback adjoint,
                                       void* context);

// Throws unless the two products are each other's transposes, by a test on random vectors.
void check_adjoint(Context& context, const Storage& storage);
// The same operator, with its squared singular values. Fits that already hold the original are not affected.
std::shared_ptr<Storage> with_spectrum(const Storage& storage, In spectrum);

// The same view, which now keeps the owner of its arrays alive.
std::shared_ptr<Storage> owning(std::shared_ptr<void> owner, std::shared_ptr<Storage> view);

// A dense copy, made by min(rows, columns) products.
std::shared_ptr<Storage> materialise(Context& context, const Storage& storage);

void check_shape(Index rows, Index columns);
[[noreturn]] void fail_entry(double value, Index row, Index column);
std::vector<Index> all_indices(Index count);

}  // namespace glmamp
