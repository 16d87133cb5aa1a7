// Searches along one positive parameter. A function's value is NaN where it has none.
#pragma once

#include <functional>
#include <optional>

namespace glmamp::theory {

using Curve = std::function<double(double)>;

// Where an increasing function crosses 0, looking outwards from `guess`. At a jump it takes the crossing.
std::optional<double> crossing(const Curve& increasing, double guess);

struct Minimum {
  double argument;  // 0 or infinity if the function falls all the way there; NaN if it has no value anywhere
  double value;
};

// Scans `reach` factors of 4 to each side of `guess`, and further while the least value is at an end.
Minimum minimum(const Curve& f, double guess, int reach);

// The least argument in [from, to] at which f is at most `target`.
std::optional<double> first_below(const Curve& f, double target, double from, double to);

}  // namespace glmamp::theory
