// Threaded operations on symmetric matrices that are held in their lower triangle.
#pragma once

#include "core/blas.hpp"
#include "core/context.hpp"

namespace glmamp {

// Part `part` of `parts` of the update c += alpha op(a) op(a)', restricted to the rows from `first_row` on.
template <class Real>
void add_outer_product(Real alpha, blas::Op op, Block<Real> a, Index first_row, Block<Real> c, Index part, Index parts);

// The whole of that update.
template <class Real>
void add_outer_product(Context& context, Real alpha, blas::Op op, Block<Real> a, Index first_row, Block<Real> c);

// Copies the rows from `first_row` on into the upper triangle.
template <class Real>
void mirror(Context& context, Block<Real> c, Index first_row);

}  // namespace glmamp
