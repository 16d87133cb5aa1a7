#pragma once

#include "core/basics.hpp"

namespace glmamp::theory {

// The law of one of MLVAMP's messages h, with precision Q: Q h = m truth + N(0, chi).
struct Message {
  double Q, m, chi;

  // h = gain * truth + N(0, blur) is the argument of a proximal map with this step.
  double step() const { return 1 / Q; }
  double gain() const { return m / Q; }
  double blur() const { return chi / Q / Q; }
};

// The mean slope of a proximal map and the mean curvature, which is (1 - slope) / step.
struct Steepness {
  double slope = 0;
  double curvature = 0;

  // This curvature less another, through whichever of the two quantities is the smaller.
  double curvature_above(const Steepness& other, double step) const {
    return slope < 0.5 ? (other.slope - slope) / step : curvature - other.curvature;
  }
};

}  // namespace glmamp::theory
