// Quadrature of the functions of a proximal map.
#pragma once

#include "theory/integrals/quadrature.hpp"
#include "theory/integrals/term.hpp"

namespace glmamp::theory {

// One proximal map: that of `term` for a label and a step.
struct ProxMap {
  const Term& term;
  double label;
  double step;
};

// A rule for integrals over the map's argument, which is origin + node, with the map at each node.
struct ProxRule : Rule {
  // `breaks`, measured from the origin, span the range and resolve the weight; the map's features are added here.
  ProxRule(const ProxMap& map, double origin, std::vector<double> breaks);

  std::vector<Proximal> prox;
};

// breaks_of(mean - origin, sd), extended past far kinks, so that what happens only beyond one keeps its digits.
std::vector<double> gaussian_breaks(const ProxMap& map, double mean, double sd, double origin = 0);

// The term's value at each node's proximal point.
std::vector<double> values_at(const ProxMap& map, std::span<const Proximal> prox);

// Means over a Gaussian argument.
struct Moments {
  double point = 0, score = 0, slope = 0, curvature = 0;
  double wiggle = 0;  // the variance of the score about its best linear fit, whose slope is `curvature`
  double nonzero = 0;
  double value = 0;  // on request
};

Moments gaussian_moments(const ProxMap& map, double mean, double variance, bool with_value);

}  // namespace glmamp::theory
