// Turns a function rho of one variable into a loss g(y, z).
#pragma once

#include <algorithm>
#include <utility>

#include "model/loss.hpp"

namespace glmamp::losses {

using Derivatives = std::pair<double, double>;

// g(y, z) = rho(y - z).
template <class Rho>
struct OfResidual {
  static constexpr LossTraits traits = Rho::traits;
  Rho rho;

  double value(double y, double z) const { return rho.value(y - z); }
  Derivatives derivatives(double y, double z) const {
    const auto [first, second] = rho.derivatives(y - z);
    return {-first, second};
  }
  Proximal prox(double y, double h, double step) const {
    const Proximal r = rho.prox(y - h, step);
    return {y - r.point, -r.score, r.slope, r.curvature};
  }
  double conjugate(double y, double score) const { return score * y + rho.conjugate(-score); }
  std::vector<double> kinks(double y, double step) const {
    std::vector<double> points = rho.kinks(step);
    for (double& point : points) point = y - point;
    std::ranges::sort(points);
    return points;
  }
  static double response(double z) { return z; }
};

// g(y, z) = rho(y z), for y = -1 or 1.
template <class Rho>
struct OfMargin {
  static constexpr LossTraits traits = Rho::traits;
  Rho rho;

  double value(double y, double z) const { return rho.value(y * z); }
  Derivatives derivatives(double y, double z) const {
    const auto [first, second] = rho.derivatives(y * z);
    return {y * first, second};
  }
  Proximal prox(double y, double h, double step) const {
    const Proximal m = rho.prox(y * h, step);
    return {y * m.point, y * m.score, m.slope, m.curvature};
  }
  double conjugate(double y, double score) const { return rho.conjugate(y * score); }
  std::vector<double> kinks(double y, double step) const {
    std::vector<double> points = rho.kinks(step);
    for (double& point : points) point *= y;
    std::ranges::sort(points);
    return points;
  }
  static double response(double z) { return Rho::response(z); }
};

}  // namespace glmamp::losses
