// Gaussian mixtures, the one form in which the theory holds every prior and every noise law.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "core/basics.hpp"

namespace glmamp::theory {

inline double normal_density(double t) {
  return std::exp(-t * t / 2) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
}
inline double normal_cdf(double t) { return std::erfc(-t / std::numbers::sqrt2) / 2; }

struct Component {
  double weight;
  double mean;
  double variance;  // 0 for an atom
};

using Mixture = std::vector<Component>;

// Drops the components without weight, and scales the others to sum to 1.
Mixture normalised(Mixture mixture);
double mean_square(const Mixture& mixture);

// Of the mixture plus an independent N(0, blur). The density leaves out atoms.
double density(const Mixture& mixture, double blur, double x);
double cdf(const Mixture& mixture, double blur, double x);

// Fewer atoms, of either sign, that give the same mean to any function smoothed by N(0, blur). `atoms` is sorted.
Mixture condensed(const Mixture& atoms, double blur);

}  // namespace glmamp::theory
