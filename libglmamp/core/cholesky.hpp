// Cholesky factors l l', held in the lower triangle of a block, that can gain and lose variables.
#pragma once

#include "core/blas.hpp"
#include "core/context.hpp"

namespace glmamp::cholesky {

// The first `factored` rows hold a factor already, and the others the matrix. Leaves the upper triangle alone.
// Returns false unless the matrix is positive definite.
template <class Real>
bool extend(Context& context, Block<Real> l, Index factored);

// Turns the variable's row and column of the matrix into those of the identity.
template <class Real>
void remove(Block<Real> l, Index variable);

// x = (l l')^-1 x.
template <class Real>
void solve(Block<Real> l, Out x);

// An estimate from above, good to a small factor.
template <class Real>
double least_eigenvalue(Block<Real> l, std::uint64_t seed);

}  // namespace glmamp::cholesky
