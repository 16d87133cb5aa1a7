#include "theory/expectation.hpp"

#include <boost/math/special_functions/gamma.hpp>

#include "theory/integrals/prox_rule.hpp"
#include "theory/search.hpp"

namespace glmamp::theory {
namespace {

// E f(N(mean, variance)). `features` are points where f may well jump or bend.
double gaussian_mean(const Integrand& f, double mean, double variance, In features, double tolerance) {
  const double sd = std::sqrt(variance);
  if (sd <= 1e-15 * std::abs(mean) || sd == 0) {
    double value = 0;
    f({&mean, 1}, {&value, 1});
    return value;
  }
  std::vector<double> breaks{-9.5, -4.5, 0, 4.5, 9.5};
  for (const double feature : features) {
    if (std::abs(feature - mean) < 9.5 * sd) breaks.push_back((feature - mean) / sd);
  }
  const auto weighted = [&](In t, Out values) {
    std::vector<double> points(t.size());
    for (std::size_t i = 0; i < t.size(); ++i) points[i] = mean + sd * t[i];
    f(points, values);
    for (std::size_t i = 0; i < t.size(); ++i) values[i] *= normal_density(t[i]);
  };
  return integrate(weighted, breaks, tolerance);
}

template <class Function>
Integrand pointwise(const Function& function) {
  return [function](In points, Out values) {
    for (std::size_t i = 0; i < points.size(); ++i) values[i] = function(points[i]);
  };
}

// E f(truth, prox(h)) over the message h, for one truth.
double given_truth(const PairFunction& f, const ProxMap& map, const Message& message, double truth, double tolerance) {
  const std::vector<double> features = map.term.kinks(map.label, map.step);
  const auto at = [&](In arguments, Out values) {
    std::vector<double> estimates;
    for (const Proximal& prox : map.term.prox(map.label, arguments, map.step)) estimates.push_back(prox.point);
    f(std::vector(arguments.size(), truth), estimates, values);
  };
  return gaussian_mean(at, message.gain() * truth, message.blur(), features, tolerance);
}

// E f(W), with the continuous components under one integral.
double mixture_mean(const Curve& f, const Mixture& mixture, double tolerance) {
  double sum = 0;
  for (const Component& part : mixture) {
    if (part.variance == 0) sum += part.weight * f(part.mean);
  }
  if (mixture.size() <= 2) {
    for (const Component& part : mixture) {
      if (part.variance > 0) sum += part.weight * gaussian_mean(pointwise(f), part.mean, part.variance, {}, tolerance);
    }
    return sum;
  }
  // These are scale mixtures about 0, with a cusp there and tails over many orders of magnitude.
  std::vector<double> breaks;
  const std::vector<double> fine = breaks_of(mixture);
  for (std::size_t k = 0; k < fine.size(); ++k) {
    if (k == 0 || k + 1 == fine.size() || fine[k] == 0 || std::ilogb(fine[k]) % 5 == 0) breaks.push_back(fine[k]);
  }
  return sum + integrate(pointwise([&](double w) { return density(mixture, 0, w) * f(w); }), breaks, tolerance);
}

// E f(y) for a Poisson count. For a large rate, a coarser grid than the whole numbers gives the same sum.
double count_mean(const Curve& f, double rate) {
  const double sd = std::sqrt(rate);
  if (sd < 1e-9 * rate) return f(rate);
  const double stride = std::max(1.0, std::floor(sd / 2));
  const double first = std::max(0.0, std::floor(rate - 9 * sd));
  double sum = 0;
  for (int j = 0; first + j * stride < rate + 9 * sd + 10; ++j) {
    const double count = first + j * stride;
    const double chance = stride * boost::math::gamma_p_derivative(count + 1, rate);
    if (chance > 1e-18) sum += chance * f(count);
  }
  return sum;
}

}  // namespace

double expect_over_coefficients(const Evolution& evolution, const State& state, const PairFunction& f) {
  const ProxMap map{evolution.problem().penalty, 0, state.x1.step()};
  const auto at = pointwise([&](double truth) { return given_truth(f, map, state.x1, truth, 1e-12); });
  std::vector<double> features = map.term.kinks(0, map.step);
  for (double& feature : features) feature /= state.x1.gain();
  features.push_back(0);
  double sum = 0;
  for (const auto& [weight, mean, variance] : evolution.problem().prior) {
    sum += weight * gaussian_mean(at, mean, variance, features, 1e-10);
  }
  return sum;
}

double expect_over_predictors(const Evolution& evolution, const State& state, const PairFunction& f) {
  const Teacher& teacher = evolution.problem().teacher;
  const Mixture noise = teacher.added_noise(2);
  const BinaryLikelihood positive(teacher, noise, 0);
  const auto at = pointwise([&](double truth) {
    const auto given_response = [&](double response) {
      return given_truth(f, {evolution.problem().loss, response, state.z1.step()}, state.z1, truth, 1e-10);
    };
    if (teacher.kind == Teacher::Kind::poisson) return count_mean(given_response, std::exp(truth));
    if (teacher.kind == Teacher::Kind::linear) {
      return mixture_mean([&](double w) { return given_response(truth + w); }, noise, 1e-9);
    }
    const double chance = positive(truth).value;
    return chance * given_response(1) + (1 - chance) * given_response(-1);
  });
  return gaussian_mean(at, 0, evolution.rho_z(), std::vector{0.0}, 1e-8);
}

}  // namespace glmamp::theory
