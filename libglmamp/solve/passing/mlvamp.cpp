#include "solve/passing/mlvamp.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

// What a proximal step adds to its incoming message. The mean slope reaches 0 and 1, as when a lasso zeroes every
// coefficient or none, so the ratio of the precisions is limited. That leaves the fixed points as they are.
Message extrinsic(const Proximals& maps, double incoming_precision) {
  constexpr double limit = 1e8;
  const double precision = std::clamp(field(maps, &Proximal::curvature).sum() / field(maps, &Proximal::slope).sum(),
                                      incoming_precision / limit, incoming_precision * limit);
  return {field(maps, &Proximal::point) - field(maps, &Proximal::score) / precision, precision};
}

// Equations (52) and (53).
double lipschitz(double incoming, double outgoing, double ridge) {
  return incoming / outgoing * std::sqrt(1 + (square(outgoing) - square(incoming)) / square(incoming + ridge));
}

double least_ridge(const Problem& problem) {
  double ridge = infinity;
  for (Index j = problem.design.first_stored(); j < problem.design.columns(); ++j) {
    if (!held_at_zero(problem.penalty.terms[j])) ridge = std::min(ridge, problem.penalty.terms[j].l2);
  }
  return ridge;
}

}  // namespace

Mlvamp::Mlvamp(const Problem& problem, const RidgeSolver& linear, Message to_penalty, Message from_loss, double damping)
    : problem_(problem),
      linear_(linear),
      damping_(damping),
      m1x_(std::move(to_penalty)),
      m2x_{},
      m1z_{},
      m2z_(std::move(from_loss)) {}

double Mlvamp::spectral_mean(int power, double q2x, double q2z, Index count) const {
  const auto lambda = linear_.values().array();
  const double bulk = static_cast<double>(std::min(problem_.design.rows(), problem_.design.columns())) / count;
  const double mean = (linear_.weights().array() * lambda.pow(power) / (q2x + lambda * q2z)).sum();
  return std::max(bulk * mean + (power == 0 ? (1 - bulk) / q2x : 0), std::numeric_limits<double>::min());
}

Message Mlvamp::damped(const Message& previous, Message next) const {
  if (damping_ == 0) return next;
  const double precision = damping_ * previous.precision + (1 - damping_) * next.precision;
  const double kept = damping_ * previous.precision / precision;
  return {kept * previous.mean + (1 - kept) * next.mean, precision};
}

Outcome Mlvamp::step() {
  const Design& design = problem_.design;
  const Index n = design.rows();
  const Index p = design.columns();

  // Denoising x.
  const Proximals x1 = problem_.penalty.prox(m1x_.mean, 1 / m1x_.precision);
  Message m2x = extrinsic(x1, m1x_.precision);
  const double q2x = m2x.precision;
  const Vector predicted = design.multiply(m2x.mean);

  // The linear estimate of z.
  const Vector z2 = predicted + design.multiply(linear_.solve(q2x / m2z_.precision, m2z_.mean - predicted));
  const double q1z = q2x * spectral_mean(0, q2x, m2z_.precision, n) / spectral_mean(1, q2x, m2z_.precision, n);
  Message m1z{z2 + m2z_.precision / q1z * (z2 - m2z_.mean), q1z};

  // Denoising z.
  const Proximals z1 = problem_.loss->prox(m1z.mean, 1 / q1z);
  Message m2z = damped(m2z_, extrinsic(z1, q1z));
  const double q2z = m2z.precision;

  // The linear estimate of x, which is h2x + change.
  const Vector change = linear_.solve(q2x / q2z, m2z.mean - predicted);
  const double q1x = q2z * spectral_mean(1, q2x, q2z, p) / spectral_mean(0, q2x, q2z, p);
  Message m1x = damped(m1x_, {m2x.mean + (1 + q2x / q1x) * change, q1x});

  Iterate next{field(x1, &Proximal::point), {}, field(z1, &Proximal::score), {}};
  next.z = design.multiply(next.x);
  const Vector tangent = field(z1, &Proximal::point);
  const Vector subgradient = field(x1, &Proximal::score);
  const bool at_rest = iterate_.z.size() > 0 && max_rows((next.z - iterate_.z).cwiseAbs()) < 1e-6;
  next.certificate = certify(problem_, next, design.adjoint(next.u),
                             {.escaping = problem_.may_escape() && !at_rest,
                              .tangent = &tangent,
                              .subgradient = problem_.penalty.custom ? &subgradient : nullptr});

  distance_ = (m1x.mean - m1x_.mean).squaredNorm() / p;
  lipschitz_x_ = lipschitz(m1x_.precision, q2x, least_ridge(problem_));
  lipschitz_z_ = lipschitz(q1z, q2z, 0);
  m1x_ = std::move(m1x);
  m2x_ = std::move(m2x);
  m1z_ = std::move(m1z);
  m2z_ = std::move(m2z);
  iterate_ = std::move(next);
  const auto is_sane = [](const Message& message) {
    return message.precision > 1e-150 && message.precision < 1e150 && message.mean.norm() < 1e150;
  };
  return is_sane(m1x_) && is_sane(m2z_) ? Outcome::running : Outcome::diverged;
}

std::optional<Vector> Mlvamp::inspect(std::string_view name) const {
  const std::pair<std::string_view, const Message*> messages[] = {
      {"1x", &m1x_}, {"2x", &m2x_}, {"1z", &m1z_}, {"2z", &m2z_}};
  for (const auto& [suffix, message] : messages) {
    if (name.substr(1) != suffix || message->mean.size() == 0) continue;
    return name[0] == 'h' ? message->mean : Vector::Constant(1, message->precision);
  }
  if (name == "distance") return Vector::Constant(1, distance_);
  if (name == "lipschitz_x") return Vector::Constant(1, lipschitz_x_);
  if (name == "lipschitz_z") return Vector::Constant(1, lipschitz_z_);
  return std::nullopt;
}

}  // namespace glmamp
