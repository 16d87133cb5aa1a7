#include "theory/laws/teacher.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>

#include "model/losses/poisson.hpp"
#include "theory/integrals/quadrature.hpp"

namespace glmamp::theory {
namespace {

// exp(d) - 1 - d, from growth = exp(d) - 1.
double excess(double d, double growth) {
  if (std::abs(d) > 0.01) return growth - d;
  return d * d / 2 * (1 + d / 3 * (1 + d / 4 * (1 + d / 5 * (1 + d / 6 * (1 + d / 7)))));
}

}  // namespace

// Averaging the sigmoid over the blur takes one exponential in all, so it wins until the blur needs too many nodes.
BinaryLikelihood::BinaryLikelihood(const Teacher& teacher, const Mixture& noise, double blur)
    : noise_(noise), by_sigmoids_(teacher.kind == Teacher::Kind::logistic && blur < 400) {
  if (by_sigmoids_) {
    const double step = 1 / std::sqrt(1.7 + 2.8 * blur);
    const int count = static_cast<int>(gaussian_reach / step);
    for (int j = -count; j <= count; ++j) {
      terms_.push_back({step * normal_density(j * step), 0, std::exp(std::sqrt(blur) * j * step)});
    }
    narrowest_ = std::sqrt(blur + 1);
    widest_ = std::sqrt(blur) + 4;
    return;
  }
  for (const Component& part : noise) {
    const double sd = std::sqrt(std::max(part.variance + blur, 1e-300));
    terms_.push_back({part.weight, part.mean, 1 / sd});
    narrowest_ = std::min(narrowest_, sd);
    widest_ = std::max(widest_, sd);
  }
}

Likelihood BinaryLikelihood::operator()(double mean) const {
  Likelihood sum{0, 0};
  if (by_sigmoids_) {
    const double odds = std::exp(std::min(-mean, 300.0));
    for (const Term& term : terms_) {
      const double p = 1 / (1 + odds * term.factor);
      sum.value += term.weight * p;
      sum.slope += term.weight * p * (1 - p);
    }
    return sum;
  }
  for (const Term& term : terms_) {
    const double t = (mean + term.shift) * term.factor;
    const bool is_flat = std::abs(t) > 9;
    sum.value += term.weight * (is_flat ? t > 0 : normal_cdf(t));
    if (!is_flat) sum.slope += term.weight * term.factor * normal_density(t);
  }
  return sum;
}

std::vector<double> BinaryLikelihood::breaks(double reach) const {
  std::vector<double> points;
  for (std::size_t k = 0; k < noise_.size(); ++k) {
    const double centre = -noise_[k].mean;
    if (k > 0 && noise_[k].mean == noise_[k - 1].mean) continue;
    points.push_back(centre);
    const double last = std::min(2 * extent(), reach + std::abs(centre));
    for (double gap = 4 * narrowest_; gap < last; gap *= gaussian_reach / 4) {  // NOLINT(bugprone-float-loop-counter)
      points.insert(points.end(), {centre - gap, centre + gap});
    }
  }
  std::erase_if(points, [&](double point) { return std::abs(point) >= reach; });
  return points;
}

double BinaryLikelihood::extent() const { return gaussian_reach * widest_; }

CountLikelihood::CountLikelihood(double count)
    : count_(count), peak_(count > 0 ? boost::math::gamma_p_derivative(count, count) : 1) {}

// The trapezoid rule around the integrand's mode, which is the Poisson loss's proximal point.
Likelihood CountLikelihood::operator()(double mean, double blur) const {
  const Proximal top = losses::Poisson::prox(count_, mean, blur);
  const double rate = std::exp(top.point);
  const bool data_dominate = rate * blur > 1;
  const double pull = data_dominate ? (top.point - mean) / blur : count_ - rate;
  const double miss = std::abs(pull) < count_ / 2 ? std::log1p(-pull / count_) : top.point - std::log(count_);
  const double deviance = count_ > 0 ? count_ * excess(miss, std::expm1(miss)) : rate;

  const double step = 1 / std::sqrt(2.2 * (rate + 1 / blur) + 13);
  double mass = 1;
  double shift = 0;
  for (const double stride : {-step, step}) {
    const double unit_growth = std::expm1(stride);
    double growth = 0;
    double weight = 1;
    for (int j = 1; weight > 1e-15; ++j) {
      const double d = j * stride;
      growth += unit_growth * (1 + growth);
      weight = std::exp(-rate * excess(d, growth) - d * d / (2 * blur));
      mass += weight;
      shift += weight * (data_dominate ? d / blur : -rate * growth);
    }
  }
  const double value =
      peak_ * std::exp(-deviance - blur * square(pull) / 2) * normal_density(0) * step * mass / std::sqrt(blur);
  return {value, value * (pull + shift / mass)};
}

double CountLikelihood::mode(double variance) const { return losses::Poisson::prox(count_, 0, variance).point; }

double CountLikelihood::offset(double variance, double t) const {
  const double rate = std::exp(mode(variance));
  double d = t / std::sqrt(rate + 1 / variance);
  for (int iteration = 0; iteration < 200 && d != 0; ++iteration) {
    const double growth = std::expm1(d);
    const double change = (rate * excess(d, growth) + (d * d / variance - t * t) / 2) / (rate * growth + d / variance);
    d -= change;
    if (std::abs(change) < 1e-4 * std::abs(d)) break;
  }
  return d;
}

// The first counts are the whole numbers. Further out the terms vary smoothly, so their sum is their integral, and
// the nodes spread geometrically. The range allows for terms that grow as the count's square.
std::vector<WeightedCount> count_rule(double variance) {
  const double top_rate = std::exp(2 * variance + gaussian_reach * std::sqrt(variance));
  const double last = top_rate + 9 * std::sqrt(top_rate) + 12;
  std::vector<WeightedCount> rule;
  for (int j = 0; rule.empty() || rule.back().count < last; ++j) {
    const double u = (j - 20) / 4.0;
    const double spread = j > 5 ? std::exp(u - std::exp(-u)) : 0;
    rule.push_back({j + spread, 1 + spread * (1 + std::exp(-u)) / 4});
  }
  return rule;
}

}  // namespace glmamp::theory
