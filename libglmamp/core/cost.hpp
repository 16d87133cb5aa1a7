// The cost model from which the solvers choose their methods. The unit is one dense entry streamed from memory.
#pragma once

#include "core/basics.hpp"

namespace glmamp::cost {

inline constexpr double sparse_entry = 5;
inline constexpr double coarse_entry = 0.25;  // in 16 bits
inline constexpr double coarse_copy = 5;
inline constexpr double fresh_byte = 2;     // the first touch of memory
inline constexpr double vector_entry = 30;  // an iteration's bookkeeping for one row or column

// Coordinate descent on coarse columns has one thread, and slows when the rows leave the innermost cache.
constexpr double swept_entry(double rows) { return rows <= 4096 ? 0.3 : 0.7; }

// Multiply-adds in level-3 BLAS, on numbers of this many bytes.
constexpr double level3(double multiply_adds, double bytes) { return multiply_adds * bytes / 128; }

constexpr double gram(double side, double depth, double bytes) {
  return level3(side * side * depth / 2, bytes) + 2 * side * depth;
}

// Cholesky runs at about half the speed of a product.
constexpr double cholesky(double side, double bytes) { return level3(side * side * side / 3, bytes) + 4 * side * side; }

}  // namespace glmamp::cost
