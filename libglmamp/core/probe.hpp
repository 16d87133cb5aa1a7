#pragma once

#include <random>

#include "core/vectors.hpp"

namespace glmamp {

// Independent standard normal numbers, to explore a matrix with.
inline Vector random_probe(Index size, std::uint64_t seed) {
  // The constant keeps a probe from repeating data that a caller drew with the same seed.
  std::mt19937_64 generator(seed ^ 0x9e3779b97f4a7c15);
  std::normal_distribution<double> normal;
  return Vector::NullaryExpr(size, [&] { return normal(generator); });
}

}  // namespace glmamp
