// Sizes, views of arrays and the numeric constants that every layer uses.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace glmamp {

using Index = std::int64_t;
using In = std::span<const double>;
using Out = std::span<double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();

// The half-open interval [begin, end).
struct Range {
  Index begin = 0;
  Index end = 0;
  Index size() const { return end - begin; }
};

constexpr double square(double x) { return x * x; }

}  // namespace glmamp
