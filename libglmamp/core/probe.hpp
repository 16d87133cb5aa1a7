#pragma once

#include <bit>
#include <numbers>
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

// ---- Random numbers that go by a position, so that each rank can draw those of its own rows ----

// The output of SplitMix64 at this position.
inline std::uint64_t random_bits(std::uint64_t position, std::uint64_t seed) {
  std::uint64_t bits = seed + (position + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// A stretch of an endless probe, by Box and Muller's transform.
inline Vector random_probe(Range positions, std::uint64_t seed) {
  const std::uint64_t stream = random_bits(0, seed);
  const auto uniform = [&](Index k) { return 0x1p-53 * static_cast<double>(1 + (random_bits(k, stream) >> 11)); };
  return Vector::NullaryExpr(positions.size(), [&](Index i) {
    const Index k = 2 * (positions.begin + i);
    return std::sqrt(-2 * std::log(uniform(k))) * std::cos(2 * std::numbers::pi * uniform(k + 1));
  });
}

// Where a random permutation of [0, count) takes a position. Each round permutes the numbers up to the mask, and
// following that permutation's cycle leads back below the count.
inline Index shuffled(Index position, Index count, std::uint64_t seed) {
  const auto width = std::bit_width(static_cast<std::uint64_t>(count));
  const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  auto place = static_cast<std::uint64_t>(position);
  do {
    for (int round = 0; round < 6; ++round) {
      const std::uint64_t key = random_bits(round, seed);
      place = (place * (key | 1) + (key >> 32)) & mask;
      place ^= place >> (width + 1) / 2;
    }
  } while (place >= static_cast<std::uint64_t>(count));
  return static_cast<Index>(place);
}

}  // namespace glmamp
