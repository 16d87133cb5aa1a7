#include "theory/laws/noise.hpp"

#include <algorithm>

#include "theory/integrals/quadrature.hpp"

namespace glmamp::theory {
namespace {

// Variances base * (G / shape)^sign with G ~ Gamma(shape), by the trapezoid rule in t = log(G / shape). Below
// t = -depth the weights are a geometric series, which becomes one component with the same mean of sd^power.
Mixture gamma_mixture(double shape, double base, double sign, double power, double depth) {
  const double step = 0.25 / std::sqrt(std::max(shape / 2, 1.0));
  const auto log_weight = [&](double t) { return shape * (t - std::expm1(t)); };
  const auto component = [&](double t) { return Component{std::exp(log_weight(t)), 0, base * std::exp(sign * t)}; };
  const double decay = shape + sign * power / 2;

  Mixture mixture;
  for (int j = 1; log_weight(j * step) > -45; ++j) mixture.push_back(component(j * step));
  for (int j = 0; log_weight(-j * step) + (shape - decay) * j * step > -45; ++j) {
    mixture.push_back(component(-j * step));
    if (j * step < depth) continue;
    Component& tail = mixture.back();
    tail.weight /= -std::expm1(-shape * step);
    if (decay > 0) tail.variance *= std::pow(std::expm1(-shape * step) / std::expm1(-decay * step), 2 / power);
    break;
  }
  return normalised(mixture);
}

Mixture atoms_of(std::vector<double> sample) {
  std::ranges::sort(sample);
  Mixture atoms;
  for (const double value : sample) {
    if (atoms.empty() || atoms.back().mean != value) atoms.push_back({0, value, 0});
    atoms.back().weight += 1;
  }
  return normalised(atoms);
}

double location_information(const Mixture& mixture) {
  if (std::ranges::any_of(mixture, [](const Component& part) { return part.variance == 0; })) return infinity;
  const auto integrand = [&](In x, Out value) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      double slope = 0;
      for (const Component& part : mixture) slope += density({part}, 0, x[i]) * (part.mean - x[i]) / part.variance;
      value[i] = slope == 0 ? 0 : slope * (slope / density(mixture, 0, x[i]));
    }
  };
  return integrate(integrand, breaks_of(mixture), 1e-12);
}

}  // namespace

Mixture Noise::mixture(double power) const {
  switch (law) {
    case Law::gaussian:
      return {{1, 0, square(scale)}};
    case Law::contaminated:
      return normalised({{1 - outliers.weight, 0, square(scale)}, outliers});
    case Law::laplace:  // the mean of 1 / sd is the density at 0
      return gamma_mixture(1, 2 * square(scale), 1, -1, 24);
    case Law::student:
      return gamma_mixture(df / 2, square(scale), -1, power, std::max(25.0, 90 / (df + 1)));
    case Law::sample:
      break;
  }
  return atoms_of(sample);
}

double Noise::spread() const { return law == Law::student ? scale : std::sqrt(second_moment()); }

double Noise::fisher_information() const {
  if (law == Law::gaussian || law == Law::laplace) return 1 / square(scale);
  if (law == Law::student) return (df + 1) / ((df + 3) * square(scale));
  return location_information(mixture());
}

// A logistic variable is Gaussian with a standard deviation of twice Kolmogorov's statistic.
const Mixture& logistic_noise() {
  static const Mixture noise = [] {
    Mixture mixture;
    for (int j = 0; j <= 41; ++j) {
      const double k = std::exp(-1.7 + 0.08 * j);
      double series = 0;
      for (int n = 40; n > 0; --n) series = n * n * std::exp(-2 * square(n * k)) - series;
      mixture.push_back({k * k * series, 0, 4 * k * k});
    }
    return normalised(mixture);
  }();
  return noise;
}

}  // namespace glmamp::theory
