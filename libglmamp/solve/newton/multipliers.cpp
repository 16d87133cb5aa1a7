#include "solve/newton/multipliers.hpp"

#include "core/rows.hpp"
#include "solve/passing/adaptive_step.hpp"

namespace glmamp {
namespace {

// A step at which both envelopes are easy: about half of the rows, and of the coordinates, feel their curvature.
double natural_step(const Problem& problem, const Vector& x) {
  const WeightedLoss& loss = *problem.loss;
  const Vector z = problem.design.multiply(x);
  const double weighted_share = mean_rows((loss.weights().array() > 0).cast<double>());
  // Rows that already lie on their kink feel any step, and do not count.
  const double size = std::sqrt(mean_rows(loss.weights().cwiseProduct(z.cwiseAbs2())));
  const double on_kink =
      size == 0
          ? 0
          : mean_rows((field(loss.unweighted_prox(z, 1e-6 * size), &Proximal::slope).array() == 0).cast<double>());
  double step =
      adaptive_step([&](double b) { return loss.unweighted_prox(z, b); }, (weighted_share + on_kink) / 2, 1, 0.2);
  if (step < 1e-100 || step == infinity || on_kink >= weighted_share) {
    const double typical = mean_rows(loss.weights().cwiseProduct(loss.y().cwiseAbs()));
    step = typical > 0 ? typical : 1;
  }
  // A weak penalty on a design that can interpolate leaves scores as small as the penalty's own.
  if (2 * x.size() > problem.design.total_rows()) {
    const Vector c =
        problem.design.adjoint(loss.weights().cwiseProduct(field(loss.unweighted_prox(z, step), &Proximal::score)));
    const Eigen::ArrayXd resistance = field(problem.penalty.prox(-step * c, step), &Proximal::score).cwiseAbs();
    const auto resists = resistance > 0;
    const double log_ratio =
        resists.select((c.array().abs() / resistance).max(1).log(), 0).sum() / std::max<Index>(resists.count(), 1);
    step *= std::clamp(0.1 * std::exp(log_ratio), 1.0, 1e30);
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
  smoothing.step = std::clamp(smoothing.step, first_step_ / 30, first_step_);
  descent_.set_smoothing(std::move(smoothing));
  last_infeasibility_ = infinity;
  subproblems_ = 0;
  problem_changed_ = true;
}

Outcome Multipliers::step() {
  const bool grown = working_set_.update(problem_, smooth_x_, c_);
  if (working_set_.violators_left() > 0) subproblems_ = 0;
  if (std::exchange(problem_changed_, false) || grown)
    descent_.set_columns(working_set_.columns(), working_set_.kept(), smooth_x_, &c_);
  const Effort effort = minimise_envelopes();
  certify_iterate();
  if (!(smooth_x_.norm() < 1e150)) return Outcome::diverged;

  update_multipliers(effort);
  return Outcome::running;
}

double Multipliers::multiplier_change() const {
  const Smoothing& smoothing = descent_.smoothing();
  return std::hypot(problem_.loss->score_norm(descent_.scores() - problem_.loss->weights().cwiseProduct(smoothing.u)),
                    (descent_.penalty_gradient() - smoothing.v).norm());
}

// The gradient must be small beside the change that it leads to, of which the columns see only their share.
Multipliers::Effort Multipliers::minimise_envelopes() {
  const double share =
      std::sqrt(std::min(1.0, static_cast<double>(descent_.x().size()) / problem_.design.total_rows()));
  const auto gradient = [&] { return (descent_.correlations() + descent_.penalty_gradient()).norm(); };
  const double first_gradient = gradient();
  // The method's convergence proof asks for errors that shrink from one subproblem to the next.
  const double rigour = std::max(std::pow(0.7, std::max<Index>(subproblems_++ - 4, 0)), 1e-4);
  Effort effort;
  while (!effort.solved && effort.steps < 20) {
    const bool moved = descent_.step(0.03 * rigour);
    ++effort.steps;
    effort.solved = gradient() <= 0.1 * rigour * share * multiplier_change();
    if (!moved || (effort.steps > 1 && gradient() <= 3 * score_noise())) break;
  }
  effort.progressed = gradient() < first_gradient / 2;
  smooth_x_(working_set_.columns()) = descent_.x();
  return effort;
}

// Scores are differences of predictors divided by b.
double Multipliers::score_noise() const {
  return epsilon * (norm_rows(descent_.z()) + descent_.x().norm()) / descent_.smoothing().step;
}

void Multipliers::certify_iterate() {
  const Smoothing& smoothing = descent_.smoothing();
  const std::vector<Index>& columns = working_set_.columns();
  const Proximals maps = descent_.problem().penalty.prox(descent_.x() + smoothing.step * smoothing.v, smoothing.step);
  iterate_.x(columns) = field(maps, &Proximal::point);
  iterate_.z = problem_.design.multiply(iterate_.x);
  iterate_.u = balanced(problem_, descent_.scores());
  if (columns.size() == static_cast<std::size_t>(c_.size()) && same_rows(iterate_.u, descent_.scores()))
    c_(columns) = descent_.correlations();
  else
    c_ = problem_.design.adjoint(iterate_.u);

  const Vector tangent = field(
      problem_.loss->unweighted_prox(descent_.z() + smoothing.step * smoothing.u, smoothing.step), &Proximal::point);
  Vector subgradient = -c_;
  subgradient(columns) = descent_.penalty_gradient();
  Evidence evidence{.escaping = descent_.may_be_escaping(),
                    .tangent = problem_.loss->traits().from_callback ? &tangent : nullptr,
                    .subgradient = problem_.penalty.custom ? &subgradient : nullptr};
  // The Hessian is at most (X'X + I) / b, so the decrement bounds the gradient's length in the metric of the
  // predictors. Those are taken to be no further from the optimum than their residuals are long.
  if (working_set_.is_complete(problem_, c_)) {
    evidence.free_error =
        std::sqrt(descent_.trusted_decrement() / smoothing.step) * first_step_ * problem_.loss->score_norm(iterate_.u);
  }
  iterate_.certificate = certify(problem_, iterate_, c_, evidence);
}

// A smaller b speeds up the multipliers, but makes Newton's task harder and the scores noisier. So b follows
// whichever of the two holds the certificate back.
void Multipliers::update_multipliers(Effort effort) {
  const Certificate& certificate = iterate_.certificate;
  Smoothing next = descent_.smoothing();
  const double target = certificate.error <= certificate.required ? certificate.aim : certificate.required;
  const bool rows_done = certificate.row_error <= std::max(target / 2, 1e-14 * certificate.magnitude);
  const bool gradient_dominates = rows_done || certificate.dual_error > 30 * certificate.row_error;
  // A new subproblem would disturb a gradient that is about to vanish.
  if (rows_done && effort.progressed) return;

  const double infeasibility = next.step * multiplier_change();
  const bool slow = infeasibility > 0.05 * last_infeasibility_ || last_infeasibility_ == infinity;
  last_infeasibility_ = infeasibility;
  if (!effort.solved && effort.steps == 20) descent_.weaken_damping();
  if (!effort.solved) {
    next.step = std::min(4 * next.step, 1e4 * first_step_);
  } else if (slow && !gradient_dominates && working_set_.violators_left() == 0) {
    next.step *= effort.steps <= 2 ? 0.1 : effort.steps <= 8 ? 0.25 : 0.5;
  }
  if (effort.solved || effort.steps < 20) {
    next.u = problem_.loss->unweighted(descent_.scores());
    next.v = descent_.penalty_gradient();
  }
  descent_.set_smoothing(std::move(next));
}

}  // namespace glmamp
