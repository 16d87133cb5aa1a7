// Gram matrices of a design, built from one small panel at a time so that the design is never copied.
#pragma once

#include "design/design.hpp"

namespace glmamp {

// With A the design's chosen rows and all its columns, each times its factor, writes the lower triangle of A'A
// (Side::columns) or A A' (Side::rows), from `first_row` on.
template <class Real>
void gram(const Design& design, Scaled rows, const Vector& column_factors, Side side, Index first_row,
          Block<Real> result);

// Adds sign A'A, for this rank's chosen rows, to the lower triangle.
template <class Real>
void add_gram(const Design& design, Scaled rows, Real sign, Block<Real> result);

}  // namespace glmamp
