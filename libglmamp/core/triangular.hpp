// Solves with a lower triangular matrix l, on the calling thread.
#pragma once

#include "core/blas.hpp"

namespace glmamp::triangular {

// x = l^-1 x.
template <class Real>
void solve(Block<Real> l, Out x);

// x = l'^-1 x.
template <class Real>
void solve_transposed(Block<Real> l, Out x);

// b = b l'^-1.
template <class Real>
void divide(Block<Real> l, Block<Real> b);

}  // namespace glmamp::triangular
