#include "theory/evolution.hpp"

#include <algorithm>

#include "theory/boundaries.hpp"
#include "theory/sweep/penalty_step.hpp"

namespace glmamp::theory {

Evolution::Evolution(Problem problem, Checkpoint checkpoint)
    : problem_(std::move(problem)),
      checkpoint_(std::move(checkpoint)),
      linear_{Eigenvalues(problem_.spectrum), problem_.spectrum.ratio, mean_square(problem_.prior)},
      channel_(problem_, rho_z()) {
  if (problem_.teacher.kind == Teacher::Kind::poisson) check_count_variance(rho_z());
}

std::string_view Evolution::obstacle_to_iterates() const {
  if (!channel_.has_finite_score()) return infinite_score_reason;
  if (problem_.penalty.is_zero() && (linear_.eigenvalues.rank < 1 || linear_.ratio <= 1)) return too_few_rows_reason;
  return {};
}

std::string_view Evolution::obstacle_to_fixed_point() const {
  if (const std::string_view reason = obstacle_to_iterates(); !reason.empty()) return reason;
  if (!problem_.penalty.is_zero()) return {};
  const Teacher& teacher = problem_.teacher;
  if (teacher.is_binary() && problem_.loss.rewards_margin() && linear_.ratio <= separation_ratio(teacher, rho_z())) {
    return "the classes are separable at this ratio, and there is no penalty";
  }
  if (problem_.loss.form == LossForm::count && linear_.ratio <= separation_ratio(teacher, rho_z())) {
    return "the zero counts are separable from the others at this ratio, and there is no penalty";
  }
  return {};
}

State Evolution::sweep(const Message& x1, const Message& z2, bool in_full) const {
  checkpoint_();
  const PenaltyStep penalty = penalty_step(problem_.penalty, problem_.prior, x1, in_full);
  const Message z1 = linear_.to_loss(penalty.reply, z2);
  const LossStep loss = channel_.step(z1, in_full, checkpoint_);
  const Message next_x1 = linear_.to_penalty(penalty.reply, loss.reply);
  return {.x1 = x1,
          .x2 = penalty.reply,
          .z1 = z1,
          .z2 = z2,
          .next_x1 = next_x1,
          .next_z2 = loss.reply,
          .chi_x = penalty.slope / x1.Q,
          .chi_z = loss.slope / z1.Q,
          .observables = {.x = penalty.overlaps,
                          .z = loss.overlaps,
                          .nonzero = penalty.nonzero,
                          .true_positive_rate = penalty.true_positive_rate,
                          .false_positive_rate = penalty.false_positive_rate,
                          .training_loss = loss.value,
                          .objective = linear_.ratio * loss.value + penalty.value,
                          .test_error = in_full ? test_error(problem_, penalty.overlaps, rho_z()) : 0}};
}

// The linear step passes on the gain of z2 to x1, and a loss of the residual replies with a gain of exactly 1.
std::vector<double> Evolution::unknowns(const Message& x1, const Message& z2) const {
  std::vector u{x1.Q, x1.chi, z2.Q, z2.chi, z2.gain()};
  if (channel_.is_of_residual()) u.pop_back();
  for (double& value : u) value = std::log(value);
  return u;
}

State Evolution::state_at(In u, bool in_full) const {
  const double gain = u.size() > 4 ? std::exp(u[4]) : 1;
  const auto message = [&](int k) { return Message{std::exp(u[k]), gain * std::exp(u[k]), std::exp(u[k + 1])}; };
  return sweep(message(0), message(2), in_full);
}

FixedPoint Evolution::find_fixed_point(In guess, const Effort& effort) const {
  const auto residual_map = [&](In u, Out residual) {
    const State state = state_at(u, false);
    const std::vector<double> next = unknowns(state.next_x1, state.next_z2);
    for (std::size_t k = 0; k < next.size(); ++k) residual[k] = next[k] - u[k];
    // A loss that is nearly quadratic without noise leaves a remainder that is mostly rounding, and of no consequence.
    const double error = square(1 - state.z1.gain()) * rho_z() + state.z1.blur();
    const double blur = channel_.is_of_residual() ? 1e-14 * std::sqrt(error / state.next_z2.blur()) : 0;
    if (blur > 1e-11) residual[3] -= std::clamp(residual[3], -blur, blur);
    // The error of a nearly exact estimate is a small difference of large numbers.
    const Overlaps& x = state.observables.x;
    const double cancellation = std::sqrt(x.rho / std::max(x.mse(), 1e-26 * x.rho));
    const bool has_callback =
        problem_.loss.shape == Term::Shape::unknown || problem_.penalty.shape == Term::Shape::unknown;
    return (has_callback ? 1e-9 : 1e-12) + 1e-14 * cancellation;
  };
  // The start is the square loss's reply, scaled to this loss's scores. Its noise reaches past the lasso's threshold.
  const double size = typical_response();
  const double score = typical_l1() / std::sqrt(linear_.eigenvalues.mean);
  const Message z2{score / size, score / std::max(size, std::sqrt(rho_z())), square(score)};
  const double mean = linear_.eigenvalues.mean;
  const Message x1{mean * z2.Q, mean * z2.m, mean * z2.chi + square(problem_.penalty.net.l1)};
  const std::vector<double> start = unknowns(x1, z2);
  return theory::find_fixed_point(residual_map, start, guess.size() == start.size() ? guess : In(), effort);
}

double Evolution::typical_response() const {
  const Teacher& teacher = problem_.teacher;
  return teacher.kind == Teacher::Kind::linear ? std::hypot(std::sqrt(rho_z()), teacher.noise.spread()) : 1;
}

double Evolution::typical_l1() const {
  const double size = typical_response();
  const double label = problem_.loss.form == LossForm::count ? 2 : size;
  const double score = std::abs(problem_.loss.prox(label, 0, 1e-3 * std::min(size, 1.0)).score);
  return std::sqrt(linear_.eigenvalues.mean) * (score > 0 ? score : 1);
}

double Evolution::typical_l2() const { return typical_l1() * std::sqrt(linear_.eigenvalues.mean) / typical_response(); }

}  // namespace glmamp::theory
