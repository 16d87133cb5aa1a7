#include "core/rows.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace glmamp {
namespace {

using Key = std::uint64_t;
constexpr Key sign_bit = Key{1} << 63;

// Keys have the order of their numbers.
Key key_of(double value) {
  const auto bits = std::bit_cast<Key>(value + 0.0);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}
double value_of(Key key) { return std::bit_cast<double>((key & sign_bit) != 0 ? key ^ sign_bit : ~key); }

// The least value with more than `mass` of the weight at or below it. Finding it a byte at a time takes only sums.
double select(const Vector& values, const Vector& weights, double mass) {
  std::vector<std::pair<Key, double>> rest;
  rest.reserve(values.size());
  for (Index i = 0; i < values.size(); ++i) {
    if (weights[i] > 0) rest.emplace_back(key_of(values[i]), weights[i]);
  }
  Key found = 0;
  for (int shift = 56; shift >= 0; shift -= 8) {
    std::array<double, 256> masses{};
    for (const auto& [key, weight] : rest) masses[key >> shift & 255] += weight;
    add_ranks(masses);
    Key last = 255;
    while (last > 0 && masses[last] == 0) --last;
    Key byte = 0;
    while (byte < last && masses[byte] <= mass) mass -= masses[byte++];
    found |= byte << shift;
    std::erase_if(rest, [&](const auto& row) { return (row.first >> shift & 255) != byte; });
  }
  return value_of(found);
}

}  // namespace

Index own_rank() { return is_spread() ? present_ranks()->own : 0; }

Vector gather_ranks(double own) {
  Vector all = Vector::Zero(is_spread() ? present_ranks()->count : 1);
  all[own_rank()] = own;
  add_ranks(as_output(all));
  return all;
}

double max_ranks(double own) { return is_spread() ? gather_ranks(own).maxCoeff() : own; }

void share_best(double merit, Out values) {
  Index best = 0;
  gather_ranks(merit).maxCoeff(&best);
  if (best != own_rank()) std::ranges::fill(values, 0);
  add_ranks(values);
}

double quantile_rows(const Vector& values, const Vector& weights, double level) {
  // Where the weight splits exactly between two values, up to rounding, the quantile is halfway.
  const double mass = sum_rows(weights) * level;
  const double lower = select(values, weights, mass * (1 - 1e-11));
  if (sum_rows((values.array() <= lower).select(weights, 0)) > mass * (1 + 1e-11)) return lower;
  return lower / 2 - max_rows((values.array() > lower && weights.array() > 0).select(-values, -infinity)) / 2;
}

}  // namespace glmamp
