// Gauss-Legendre panels, for integrands whose features are known, and an adaptive rule for the others.
#pragma once

#include <functional>

#include "theory/laws/mixture.hpp"

namespace glmamp::theory {

inline constexpr int panel_order = 16;
// A Gaussian's mass beyond this many standard deviations is below rounding.
inline constexpr double gaussian_reach = 8.5;

struct Rule {
  std::vector<double> nodes;
  std::vector<double> weights;

  void add_panel(double from, double to);
};

// One panel between each two of the sorted `breaks`.
Rule panels(In breaks);

// Panel ends that resolve N(mean, sd^2), or the continuous part of a mixture.
std::vector<double> breaks_of(double mean, double sd);
std::vector<double> breaks_of(const Mixture& mixture);

// Sorts them and drops repeats.
void tidy(std::vector<double>& breaks);

// Evaluates a function at many points at once.
using Integrand = std::function<void(In points, Out values)>;

// From the least of `breaks` to the greatest, halving panels until the error is within `tolerance` of the integral
// of |f|. It finds jumps and kinks by itself.
double integrate(const Integrand& f, std::vector<double> breaks, double tolerance);

}  // namespace glmamp::theory
