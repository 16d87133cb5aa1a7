// The spectral factorisation of a design, on its smaller side.
#pragma once

#include "core/buffer.hpp"
#include "core/tridiagonal.hpp"
#include "design/design.hpp"

namespace glmamp {

// G = Q T Q', with G the smaller of X'X and X X' and T tridiagonal. This gives G's eigenvalues and solves with any
// shift as an eigendecomposition does, for a third of the memory and without the cost of the eigenvectors.
class SpectralFactor {
 public:
  explicit SpectralFactor(const Design& design);

  static double bytes(const Design& design) { return 8 * square(std::min(design.rows(), design.columns())); }

  // In increasing order.
  const Vector& eigenvalues() const { return eigenvalues_; }
  // (G + shift)^-1 v.
  Vector solve(double shift, Vector v) const;

 private:
  void reflect(Index k, Vector& v) const;

  Buffer<double> reflectors_;
  Vector reflector_scales_, eigenvalues_;
  Tridiagonal tridiagonal_;
};

// The min(rows, columns) squared singular values of the matrix as given. Throws for entries that are not finite.
// For an operator they are the caller's, or else come from a dense copy.
std::vector<double> squared_singular_values(Context& context, const std::shared_ptr<const Storage>& storage);

}  // namespace glmamp
