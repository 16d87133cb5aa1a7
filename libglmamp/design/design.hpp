// The matrix as the solvers see it: chosen columns of the caller's matrix, centred and scaled without a copy, after
// an optional constant column for the intercept.
#pragma once

#include "design/storage.hpp"

namespace glmamp {

class CoarseCopy;

class Design {
 public:
  // The matrix as given.
  Design(Context& context, const std::shared_ptr<const Storage>& storage);
  // Column j becomes (x_j - centres_j) scales_j. A non-zero `constant` is the value of a first, constant column.
  Design(Context& context, std::shared_ptr<const Storage> storage, Vector centres, Vector scales, double constant);

  // The same for some of the storage's columns. None stands for all.
  Design(Context& context, std::shared_ptr<const Storage> storage, std::vector<Index> stored, Vector centres,
         Vector scales, double constant);

  // These columns, in this order. The constant column comes first or not at all.
  Design subset(Indices chosen) const;
  // Each column divided by its entry.
  Design divided(const Vector& divisors) const;

  // This rank's rows, which give vectors their length, and those of all ranks, which decisions go by.
  Index rows() const { return storage_->rows; }
  Index total_rows() const { return total_rows_; }
  Index columns() const { return first_stored() + std::ssize(stored_); }
  // 1 with a constant column, and otherwise 0.
  Index first_stored() const { return constant_ != 0 ? 1 : 0; }
  double constant() const { return constant_; }
  Indices stored() const { return stored_; }
  const Vector& centres() const { return centres_; }
  const Vector& scales() const { return scales_; }
  // A generous bound on the rounding that each column's entries came with, for columns of unit length. Centring keeps
  // that of a large mean.
  Vector rounding() const;
  const Storage& storage() const { return *storage_; }
  Context& context() const { return *context_; }

  bool has_entries() const { return storage_->kind != Storage::Kind::products_only; }
  // Of all ranks' blocks.
  bool is_dense() const { return dense_; }
  double product_cost() const { return product_cost_; }

  Vector multiply(const Vector& x) const;
  Vector adjoint(const Vector& u) const;

  // Both read the matrix once when its layout suits them and `visit` may run on any thread.
  // middle = X' u; visit(range) replaces its rows by x; z = X x.
  void sweep_columns(const Matrix& u, Matrix& middle, Matrix& z, const Storage::Visit& visit, bool any_thread) const;
  // middle = X x; visit(range) replaces its rows by u; c = X' u.
  void sweep_rows(const Matrix& x, Matrix& middle, Matrix& c, const Storage::Visit& visit, bool any_thread) const;

  // Copies the rows and the range of columns, each times its factor; transposed if the storage is by rows.
  void pack(Scaled chosen_rows, Range chosen_columns, In column_factors, AnyBlock panel) const;

  // Copies the rows, each times its factor, whatever the storage's layout. Both this and `pack` use one thread.
  template <class Real>
  void pack_rows(Scaled chosen_rows, Block<Real> target) const;

  // Copies the rows and all columns, each times its factor, with the given lines as the target's columns.
  template <class Real>
  void copy(Scaled chosen_rows, const Vector& column_factors, Side lines, Block<Real> target) const;

  // Lets this design and its subsets share a coarse copy. `peaks` bound the size of each column's entries.
  void allow_coarse_copy(const Vector& peaks);
  // Null unless it is allowed.
  CoarseCopy* coarse_copy() const { return coarse_.get(); }
  // The cost of its missing columns; infinite if they cannot be had.
  double coarse_cost() const;
  // Gives up the coarse copy if the memory limit cannot hold it beside this many bytes.
  void make_room(double bytes) const;

  // The stored columns of a sparse matrix, scaled and times their factors, but not centred. Their users visit rows or
  // columns in turn, which spread rows do not allow.
  bool can_extract() const;
  SparseLines extract(Side lines, const Vector& factors) const;

 private:
  Selection selection() const { return {stored_, as_input(centres_)}; }
  template <class Real>
  void pack_as(Side lines, Scaled chosen_rows, Range chosen_columns, In column_factors, Block<Real> target) const;
  void multiply(const ConstVectors& x, Vectors z) const;
  void adjoint(const ConstVectors& u, Vectors c) const;
  // Given the storage's product with u in all but its first row.
  void finish_adjoint(const ConstVectors& u, Vectors c) const;

  Context* context_;
  std::shared_ptr<const Storage> storage_;
  std::vector<Index> stored_;
  Vector centres_, scales_;
  double constant_;
  Index total_rows_ = 0;
  double product_cost_ = 0;
  bool dense_ = true;
  std::shared_ptr<CoarseCopy> coarse_;
};

}  // namespace glmamp
