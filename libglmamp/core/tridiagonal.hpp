// Symmetric matrices in tridiagonal form. LAPACK's routines for this use one thread and cannot be cancelled.
#pragma once

#include "core/blas.hpp"
#include "core/context.hpp"
#include "core/vectors.hpp"

namespace glmamp {

struct Tridiagonal {
  Vector diagonal;
  Vector off_diagonal;  // as long as the diagonal, and ending in zero

  // In increasing order.
  Vector eigenvalues(Context& context) const;
};

// Returns Q'aQ for the symmetric matrix in the lower triangle of a. Q is the product over k of I - scales[k] v v',
// where v is 1 at k + 1 and is left in column k of a below that.
Tridiagonal tridiagonalise(Context& context, Block<double> a, Vector& scales);

}  // namespace glmamp
