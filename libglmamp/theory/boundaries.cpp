#include "theory/boundaries.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "theory/integrals/quadrature.hpp"

namespace glmamp::theory {
namespace {

// A convex function of t, with its first two derivatives.
struct Local {
  double value = 0, slope = 0, curvature = 0;

  // Adds weight * E max(Z + lever * t, 0)^2.
  void add_overshoot(double weight, double lever, double t) {
    const double m = lever * t;
    const double above = normal_cdf(m);
    const double mean = m * above + normal_density(m);
    value += weight * (above + m * mean);
    slope += weight * 2 * lever * mean;
    curvature += weight * 2 * square(lever) * above;
  }
  // Adds weight * E (Z + lever * t)^2.
  void add_square(double weight, double lever, double t) {
    value += weight * (1 + square(lever * t));
    slope += weight * 2 * square(lever) * t;
    curvature += weight * 2 * square(lever);
  }
};

// Each boundary is the least over t of a mean squared distance from a cone. Newton's method climbs to it from 0.
template <class Function>
double least(const Function& at) {
  double t = 0;
  for (int iteration = 0; iteration < 1000; ++iteration) {
    const Local local = at(t);
    const double step = -local.slope / local.curvature;
    if (!(std::abs(step * local.slope) > 1e-13 * local.value)) return local.value;
    t += step;
  }
  return at(t).value;
}

// For the true linear predictor, of standard deviation `sd`, in panels that shrink towards 0 down to `finest`.
Rule predictor_rule(double sd, std::vector<double> breaks, double finest) {
  for (const double point : breaks_of(0, sd)) breaks.push_back(point);
  for (int j = 0; sd * std::pow(3, -j) > finest; ++j) {
    breaks.insert(breaks.end(), {sd * std::pow(3, -j), -sd * std::pow(3, -j)});
  }
  std::erase_if(breaks, [&](double point) { return std::abs(point) > gaussian_reach * sd; });
  tidy(breaks);
  Rule rule = panels(breaks);
  for (std::size_t i = 0; i < rule.nodes.size(); ++i) rule.weights[i] *= normal_density(rule.nodes[i] / sd) / sd;
  return rule;
}

double separating_share_of_signs(const Teacher& teacher, double sd) {
  const Mixture noise = teacher.added_noise();
  if (mean_square(noise) == 0) return 0;
  const BinaryLikelihood positive(teacher, noise, 0);
  double finest = teacher.kind == Teacher::Kind::logistic ? 1 : teacher.noise.scale;
  if (teacher.kind == Teacher::Kind::sign && teacher.noise.law != Noise::Law::gaussian) finest *= 1e-3;
  const Rule rule = predictor_rule(sd, positive.breaks(gaussian_reach * sd), std::max(finest, 1e-12 * sd));
  std::vector<double> chances;
  chances.reserve(rule.nodes.size());
  for (const double z : rule.nodes) chances.push_back(positive(z).value);
  return least([&](double t) {
    Local sum;
    for (std::size_t i = 0; i < chances.size(); ++i) {
      // Only the less likely side costs a tail; the other is the whole square less that tail.
      const double z = rule.nodes[i];
      const double agrees = z > 0 ? chances[i] : 1 - chances[i];
      sum.add_overshoot(rule.weights[i] * (2 * agrees - 1), -std::abs(z), t);
      sum.add_square(rule.weights[i] * (1 - agrees), z, t);
    }
    return sum;
  });
}

// A row with a zero count may move down; every other row must stay where it is.
double separating_share_of_counts(double sd) {
  const Rule rule = predictor_rule(sd, {-32, -16, -8, -4, -2, 1, 2, 3, 4}, sd);
  return least([&](double t) {
    Local sum;
    for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
      const double zero = std::exp(-std::exp(rule.nodes[i]));
      sum.add_overshoot(rule.weights[i] * zero, rule.nodes[i], t);
      sum.add_square(rule.weights[i] * (1 - zero), rule.nodes[i], t);
    }
    return sum;
  });
}

}  // namespace

void check_count_variance(double rho_z) {
  require(rho_z <= 50, "the true linear predictor has variance ", rho_z,
          ", but the Poisson teacher takes at most 50; lower the prior's variance or spectrum_scale");
}

double separation_ratio(const Teacher& teacher, double rho_z) {
  const double sd = std::sqrt(rho_z);
  if (sd == 0 && teacher.is_binary()) return 2;
  return 1 / (teacher.is_binary() ? separating_share_of_signs(teacher, sd)
                                  : separating_share_of_counts(std::max(sd, 1e-30)));
}

double recovery_ratio(double density, bool knows_sign) {
  if (density == 0) return 0;
  return least([&](double t) {
    Local sum;
    sum.add_square(density, 1, t);
    sum.add_overshoot((1 - density) * (knows_sign ? 1 : 2), -1, t);
    return sum;
  });
}

}  // namespace glmamp::theory
