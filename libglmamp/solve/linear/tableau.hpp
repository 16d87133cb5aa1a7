// Some rows of a design, in coordinates that are the predictors of a basis B among them: the others' predictors are
// then T times those. With few more rows than columns, T is far smaller than the rows themselves.
//
// Where the rows leave a direction undetermined, rows of the identity complete the basis.
#pragma once

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

class Tableau {
 public:
  Tableau(const Design& design, Scaled rows);

  static double bytes(double rows, double columns);
  static double cost(double rows, double columns);

  // False, and of no use, if the rows leave more than a quarter of the directions undetermined.
  bool is_complete() const { return complete_; }

  // The basis, and then the others, as positions among the given rows. Those of the identity come after all of them.
  Indices order() const { return order_; }
  Design others() const;

  // B^-1 z: the coefficients that give the basis these predictors.
  Vector coefficients(Vector z) const;
  // B'^-1 c: the scores of the basis that have these correlations.
  Vector scores(Vector c) const;

 private:
  // An LU factorisation with row exchanges, by halves.
  void factorise(Range columns);
  void choose_pivot(Index column);
  void exchange_rows(Range pivots, Range columns);
  Block<double> lower() const { return lower_.corner(size_, size_); }

  Context& context_;
  Index size_;
  double typical_entry_;
  bool complete_ = true;
  std::vector<Index> order_, pivots_;
  Buffer<double> lower_;  // L above T
  Buffer<double> upper_;  // U, transposed
};

}  // namespace glmamp
