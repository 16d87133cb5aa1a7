#include "theory/sweep/loss_step.hpp"

#include <algorithm>

namespace glmamp::theory {
namespace {

// The reply before its division by the slope: curvature * h - score = signal * truth + a remainder.
struct Reply : ResidualMoments {
  double signal = 0;
};

// Averages over the response and the argument h, one response at a time. Given h, the truth is N(pull * h, blur).
class JointAverage {
 public:
  JointAverage(const Term& loss, const Message& z1, double rho_z, bool with_value)
      : loss_(loss), step_(z1.step()), rho_z_(rho_z), with_value_(with_value) {
    // The message is exactly 0 for orthogonal rows with a ridge penalty.
    noise_variance = std::max(z1.blur(), 1e-200);
    gain = z1.gain();
    const double variance = square(gain) * rho_z + noise_variance;
    sd = std::sqrt(variance);
    pull = gain * rho_z / variance;
    blur = rho_z * (noise_variance / variance);
  }

  ProxMap map(double response) const { return {loss_, response, step_}; }

  // `likelihood` is that of the response, as a function of the truth's mean.
  template <class LikelihoodOf>
  void add(double response, double weight, std::vector<double> breaks, const LikelihoodOf& likelihood) {
    const ProxRule rule(map(response), 0, std::move(breaks));
    const std::vector<double> values = with_value_ ? values_at(map(response), rule.prox) : std::vector<double>();
    nodes_.reserve(nodes_.empty() ? rule.nodes.size() : 0);
    for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
      const double h = rule.nodes[i];
      const double mass = weight / sd * rule.weights[i] * normal_density(h * (1 / sd));
      const Likelihood chance = likelihood(pull * h);
      const Proximal& prox = rule.prox[i];
      const double share = mass * chance.value;
      sums_.slope += share * prox.slope;
      sums_.curvature += share * prox.curvature;
      sums_.score_square += share * square(prox.score);
      sums_.signal -= mass * chance.slope * prox.score;
      if (with_value_) sums_.value += share * values[i];
      nodes_.push_back({share, h, prox.score});
    }
  }

  Reply reply() const {
    Reply result = sums_;
    for (const Node& node : nodes_) result.unexplained += node.share * square(sums_.curvature * node.h - node.score);
    result.unexplained -= rho_z_ * square(sums_.signal);
    return result;
  }

  double gain, noise_variance, sd;  // h = gain * truth + N(0, noise_variance), with this standard deviation
  double pull, blur;

 private:
  struct Node {
    double share, h, score;
  };

  const Term& loss_;
  double step_, rho_z_;
  bool with_value_;
  Reply sums_;
  std::vector<Node> nodes_;
};

void add_signs(JointAverage& average, const Term& loss, const Teacher& teacher, const Mixture& noise) {
  const BinaryLikelihood positive(teacher, noise, average.blur);
  const auto breaks_for = [&](double response) {
    std::vector<double> breaks = gaussian_breaks(average.map(response), 0, average.sd);
    for (const double mean : positive.breaks(gaussian_reach * average.sd * std::abs(average.pull))) {
      breaks.push_back(mean / average.pull);
    }
    return breaks;
  };
  if (loss.is_even && std::ranges::all_of(noise, [](const Component& part) { return part.mean == 0; })) {
    std::vector<double> breaks = breaks_for(1);
    const double least = average.pull > 0 ? -positive.extent() / average.pull : -infinity;
    for (double& point : breaks) point = std::max(point, least);
    return average.add(1, 2, std::move(breaks), positive);
  }
  average.add(1, 1, breaks_for(1), positive);
  average.add(-1, 1, breaks_for(-1), [&](double mean) {
    const Likelihood other = positive(mean);
    return Likelihood{1 - other.value, -other.slope};
  });
}

void add_counts(JointAverage& average, double rho_z, const Checkpoint& checkpoint) {
  for (const auto [count, weight] : count_rule(rho_z)) {
    checkpoint();
    const CountLikelihood likelihood(count);
    const double centre = average.gain * likelihood.mode(rho_z);
    std::vector<double> breaks;
    for (const double t : breaks_of(0, 1)) {
      const double signal = average.gain * likelihood.offset(rho_z, t);
      const double reach = std::hypot(signal, t * std::sqrt(average.noise_variance));
      breaks.push_back(centre + std::copysign(reach, average.gain * t));
    }
    average.add(count, weight, breaks, [&](double mean) { return likelihood(mean, average.blur); });
  }
}

// A linear teacher under a callback that is no function of the residual.
void add_reals(JointAverage& average, const Mixture& noise, double rho_z, const Checkpoint& checkpoint) {
  for (const Component& part : noise) {
    const double variance = rho_z + part.variance;
    const double lean = average.gain * rho_z / variance;
    const double sd = std::sqrt(average.noise_variance + average.gain * lean * part.variance);
    const double blur = average.blur + part.variance;
    // The responses must resolve how the law of h slides past the map's features, fixed or moving with the response.
    const double reach = gaussian_reach * std::sqrt(variance);
    const double slide = std::max(std::abs(lean), std::abs(1 - lean));
    const double count = std::clamp(std::ceil(reach * slide / (4 * sd)), 3.0, 24.0);
    std::vector<double> ends{std::clamp(0.0, part.mean - reach, part.mean + reach)};
    for (int j = -static_cast<int>(count); j <= count; ++j) ends.push_back(part.mean + reach * j / count);
    tidy(ends);
    const Rule responses = panels(ends);
    for (std::size_t i = 0; i < responses.nodes.size(); ++i) {
      checkpoint();
      const double centred = responses.nodes[i] - part.mean;
      average.add(responses.nodes[i], part.weight * responses.weights[i], breaks_of(lean * centred, sd),
                  [&](double mean) {
                    const double value = normal_density((centred - mean) / std::sqrt(blur)) / std::sqrt(blur);
                    return Likelihood{value, value * (centred - mean) / blur};
                  });
    }
  }
}

}  // namespace

LossChannel::LossChannel(const Problem& problem, double rho_z)
    : loss_(problem.loss), teacher_(problem.teacher), rho_z_(rho_z) {
  if (teacher_.kind == Teacher::Kind::linear) {
    const Residuals residuals(loss_, teacher_.noise);
    has_finite_score_ = residuals.has_finite_score();
    if (loss_.depends_on_residual(std::sqrt(rho_z) + teacher_.noise.spread())) residuals_ = residuals;
    noise_ = residuals.noise();
  } else {
    noise_ = teacher_.added_noise();
  }
}

LossStep LossChannel::step(const Message& z1, bool with_value, const Checkpoint& checkpoint) const {
  Reply reply;
  if (residuals_) {
    // Without noise the error can vanish; here it stops at the size of rounding.
    const double error = std::max(square(1 - z1.gain()) * rho_z_ + z1.blur(), 1e-26 * rho_z_);
    reply = {residuals_->moments(error, z1.step(), with_value, checkpoint)};
    reply.signal = reply.curvature = std::max(reply.curvature, 1e-150 * std::min(1.0, z1.Q));
  } else {
    JointAverage average(loss_, z1, rho_z_, with_value);
    if (teacher_.is_binary()) add_signs(average, loss_, teacher_, noise_);
    if (teacher_.kind == Teacher::Kind::poisson) add_counts(average, rho_z_, checkpoint);
    if (teacher_.kind == Teacher::Kind::linear) add_reals(average, noise_, rho_z_, checkpoint);
    reply = average.reply();
    reply.curvature = std::max(reply.curvature, 1e-14 * std::min(1.0, z1.Q));
  }

  // The hinge can leave every margin at its kink, or none, and least squares without noise leaves no remainder.
  // The estimate has a limit there, and the floors keep the reply finite on the way to it.
  const double slope = loss_.shape == Term::Shape::quadratic ? reply.slope : std::max(reply.slope, 1e-14);
  const double remainder = std::max(reply.unexplained, 1e-20 * reply.score_square);
  const double step = z1.step();
  return {.reply = {reply.curvature / slope, reply.signal / slope, remainder / slope / slope},
          .slope = reply.slope,
          .overlaps = {rho_z_, reply.slope * z1.gain() + step * reply.signal,
                       square(reply.slope) * z1.blur() + step * remainder * step},
          .value = reply.value};
}

}  // namespace glmamp::theory
