#include "solve/newton/multipliers.hpp"

#include "core/rows.hpp"
#include "solve/passing/adaptive_step.hpp"

namespace glmamp {
namespace {

constexpr Index most_newton_steps = 30;

// A step at which both envelopes are easy: about half of the rows, and of the coordinates, feel their curvature.
double natural_step(const Problem& problem, const Vector& x) {
  const WeightedLoss& loss = *problem.loss;
  const Vector z = problem.design.multiply(x);
  const double weighted_share = sum_rows((loss.weights().array() > 0).cast<double>()) / z.size();
  double step = adaptive_step(loss, z, weighted_share / 2, 1, 0.2);
  // Rows that are fitted exactly feel any step, and rows on a flat part of the loss none.
  if (step < 1e-100 || step == infinity) {
    const double typical = sum_rows(loss.weights().cwiseProduct((loss.y() - z).cwiseAbs())) / z.size();
    step = loss.traits().form != LossForm::margin && typical > 0 ? typical : 1;
  }
  // A weak penalty on a design that can interpolate leaves scores as small as the penalty's own.
  if (2 * x.size() > z.size()) {
    const Vector c = problem.design.adjoint(field(loss.prox(z, step), &Proximal::score));
    const double resistance = field(problem.penalty.prox(x - step * c, step), &Proximal::score).norm();
    if (resistance > 0) step *= std::clamp(0.1 * c.norm() / resistance, 1.0, 1e6);
  }
  return step;
}

}  // namespace

Multipliers::Multipliers(const Problem& problem, const Vector& start)
    : problem_(problem),
      first_step_(natural_step(problem, start)),
      descent_(problem, problem.design.multiply(start), {first_step_, Vector::Zero(problem.design.rows()), {}}),
      smooth_x_(start),
      c_(problem.design.adjoint(descent_.scores())) {
  iterate_.x = start;
}

void Multipliers::retarget() {
  Smoothing smoothing = descent_.smoothing();
  smoothing.step = std::max(smoothing.step, first_step_ / 30);
  descent_.set_smoothing(std::move(smoothing));
  last_infeasibility_ = infinity;
  problem_changed_ = true;
}

Outcome Multipliers::step() {
  const bool grown = working_set_.update(problem_, smooth_x_, c_);
  if (std::exchange(problem_changed_, false) || grown)
    descent_.set_columns(working_set_.columns(), working_set_.kept(), smooth_x_, &c_);
  const Index newton_steps = minimise_envelopes();
  certify_iterate();
  if (descent_.has_escaped()) return Outcome::no_finite_solution;
  if (!(smooth_x_.norm() < 1e150)) return Outcome::diverged;

  // Once duality has certified its part, only the gradient is left, which a new subproblem would disturb.
  const Certificate& certificate = iterate_.certificate;
  const bool only_gradient_left =
      certificate.dual_error <= certificate.aim / 2 && newton_steps > 0 && descent_.trusted_decrement() > 0;
  if (!only_gradient_left && newton_steps < most_newton_steps) update_multipliers(newton_steps);
  return Outcome::running;
}

double Multipliers::multiplier_change() const {
  const Smoothing& smoothing = descent_.smoothing();
  return std::hypot(problem_.loss->score_norm(descent_.scores() - smoothing.u),
                    (descent_.penalty_gradient() - smoothing.v).norm());
}

// Returns the number of Newton steps. The gradient must be small beside the change that it leads to, of which the
// columns see only their share.
Index Multipliers::minimise_envelopes() {
  const double share = std::sqrt(std::min(1.0, static_cast<double>(descent_.x().size()) / descent_.z().size()));
  Index steps = 0;
  while (steps < most_newton_steps && descent_.step(0.03)) {
    ++steps;
    const double gradient = (descent_.correlations() + descent_.penalty_gradient()).norm();
    if (descent_.has_escaped() || gradient <= 0.1 * share * multiplier_change()) break;
  }
  smooth_x_(working_set_.columns()) = descent_.x();
  return steps;
}

void Multipliers::certify_iterate() {
  const Smoothing& smoothing = descent_.smoothing();
  const std::vector<Index>& columns = working_set_.columns();
  const Proximals maps = descent_.problem().penalty.prox(descent_.x() + smoothing.step * smoothing.v, smoothing.step);
  iterate_.x(columns) = field(maps, &Proximal::point);
  iterate_.z = problem_.design.multiply(iterate_.x);
  iterate_.u = balanced(problem_, descent_.scores());
  c_ = problem_.design.adjoint(iterate_.u);

  const Vector tangent =
      field(problem_.loss->prox(descent_.z() + smoothing.step * smoothing.u, smoothing.step), &Proximal::point);
  Vector subgradient = -c_;
  subgradient(columns) = descent_.penalty_gradient();
  Evidence evidence{.escaping = descent_.may_be_escaping(),
                    .tangent = problem_.loss->traits().from_callback ? &tangent : nullptr,
                    .subgradient = problem_.penalty.custom ? &subgradient : nullptr};
  // The Hessian is at most (X'X + I) / b, so the decrement bounds the gradient's length in the metric of the
  // predictors. Those are taken to be no further from the optimum than their residuals are long.
  if (WorkingSet next = working_set_; !next.update(problem_, smooth_x_, c_)) {
    evidence.free_error =
        std::sqrt(descent_.trusted_decrement() / smoothing.step) * first_step_ * problem_.loss->score_norm(iterate_.u);
  }
  iterate_.certificate = certify(problem_, iterate_, c_, evidence);
}

// A smaller b speeds up the multipliers, but makes Newton's task harder and the scores noisier.
void Multipliers::update_multipliers(Index newton_steps) {
  double step = descent_.smoothing().step;
  const double infeasibility = step * multiplier_change();
  const bool slow = infeasibility > 0.05 * last_infeasibility_ || last_infeasibility_ == infinity;
  if (slow && working_set_.violators_left() == 0)
    step *= newton_steps <= 2 ? 0.1 : newton_steps <= 8 ? 0.25 : newton_steps < 20 ? 0.5 : 1;
  last_infeasibility_ = infeasibility;
  const double noise_floor = 1e-7 * descent_.z().norm() / std::max(descent_.scores().norm(), 1e-300);
  step = std::max(step, std::min(descent_.smoothing().step, noise_floor));
  descent_.set_smoothing({step, descent_.scores(), descent_.penalty_gradient()});
}

}  // namespace glmamp
