#pragma once

#include <algorithm>
#include <cstring>

#include "core/blas.hpp"

namespace glmamp {

// to = from', for blocks that do not overlap.
template <class Real>
void transpose(Block<Real> from, Block<Real> to) {
  constexpr Index side = 8;
  Index top = 0;
  if constexpr (sizeof(Real) == 2) {
    // Interleaving the two halves of a square's columns three times transposes it.
    using Column = std::int16_t __attribute__((vector_size(2 * side)));
    for (; top + side <= from.rows && from.columns >= side; top += side) {
      for (Index next = 0; next < from.columns; next += side) {
        const Index left = std::min(next, from.columns - side);
        Column square[side];
        for (Index k = 0; k < side; ++k) std::memcpy(&square[k], &from(top, left + k), sizeof(Column));
        for (int round = 0; round < 3; ++round) {
          Column mixed[side];
          for (Index k = 0; k < side / 2; ++k) {
            mixed[2 * k] = __builtin_shufflevector(square[k], square[k + 4], 0, 8, 1, 9, 2, 10, 3, 11);
            mixed[2 * k + 1] = __builtin_shufflevector(square[k], square[k + 4], 4, 12, 5, 13, 6, 14, 7, 15);
          }
          for (Index k = 0; k < side; ++k) square[k] = mixed[k];
        }
        for (Index k = 0; k < side; ++k) std::memcpy(&to(left, top + k), &square[k], sizeof(Column));
      }
    }
  }
  for (Index i = top; i < from.rows; ++i) {
    for (Index j = 0; j < from.columns; ++j) to(j, i) = from(i, j);
  }
}

}  // namespace glmamp
