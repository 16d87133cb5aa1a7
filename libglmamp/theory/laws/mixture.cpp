#include "theory/laws/mixture.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace glmamp::theory {

Mixture normalised(Mixture mixture) {
  std::erase_if(mixture, [](const Component& part) { return !(part.weight > 0); });
  double total = 0;
  for (const Component& part : mixture) total += part.weight;
  for (Component& part : mixture) part.weight /= total;
  return mixture;
}

double mean_square(const Mixture& mixture) {
  double sum = 0;
  for (const Component& part : mixture) sum += part.weight * (square(part.mean) + part.variance);
  return sum;
}

double density(const Mixture& mixture, double blur, double x) {
  double sum = 0;
  for (const Component& part : mixture) {
    const double sd = std::sqrt(part.variance + blur);
    if (sd > 0) sum += part.weight * normal_density((x - part.mean) / sd) / sd;
  }
  return sum;
}

double cdf(const Mixture& mixture, double blur, double x) {
  double sum = 0;
  for (const Component& part : mixture) {
    const double sd = std::sqrt(part.variance + blur);
    sum += part.weight * (sd > 0 ? normal_cdf((x - part.mean) / sd) : x >= part.mean);
  }
  return std::min(sum, 1.0);
}

// A smoothed function is a polynomial to rounding over two standard deviations, so the atoms of such a stretch
// can hand their weights to its Chebyshev points.
Mixture condensed(const Mixture& atoms, double blur) {
  constexpr int order = 20;
  Mixture fewer;
  for (auto first = atoms.begin(); first != atoms.end();) {
    const double reach = first->mean + 2 * std::sqrt(blur);
    const auto last = std::partition_point(first, atoms.end(), [&](const Component& a) { return a.mean <= reach; });
    const double half = ((last - 1)->mean - first->mean) / 2;
    const double centre = first->mean + half;
    if (last - first <= order || half == 0) {
      fewer.insert(fewer.end(), first, last);
    } else {
      std::array<double, order> moments{};
      for (auto atom = first; atom != last; ++atom) {
        const double t = (atom->mean - centre) / half;
        double previous = atom->weight * t;
        double present = atom->weight;
        for (double& moment : moments) {
          moment += present;
          previous = std::exchange(present, 2 * t * present - previous);
        }
      }
      for (int j = 0; j < order; ++j) {
        const double angle = std::numbers::pi * (j + 0.5) / order;
        double weight = moments[0];
        for (int k = 1; k < order; ++k) weight += 2 * moments[k] * std::cos(k * angle);
        fewer.push_back({weight / order, centre + half * std::cos(angle), first->variance});
      }
    }
    first = last;
  }
  return fewer;
}

}  // namespace glmamp::theory
