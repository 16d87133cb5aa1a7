#include "solve/newton/newton.hpp"

#include "core/rows.hpp"
#include "solve/newton/continuation.hpp"

namespace glmamp {

Newton::Newton(const Problem& problem, const Vector& start, bool has_remedies)
    : problem_(problem), has_remedies_(has_remedies), descent_(problem, problem.design.multiply(start)) {
  iterate_.x = start;
  c_.setZero(start.size());
  if (problem.penalty.has_kinks()) c_ = screen_.correlations(iterate_.u = descent_.scores(), {}, true);
}

Evidence Newton::evidence() const {
  // The factor allows for a model whose curvature is out of date.
  return {
      .free_error = 50 * descent_.trusted_decrement(), .exact_scores = true, .escaping = descent_.may_be_escaping()};
}

Outcome Newton::step() {
  const bool grown =
      (problem_changed_ || problem_.penalty.has_kinks()) && working_set_.update(problem_, iterate_.x, c_);
  if (std::exchange(problem_changed_, false) || grown) {
    descent_.set_columns(working_set_.columns(), working_set_.kept(), iterate_.x, nullptr);
  }

  // While many columns join, a rough solution is enough to find the next ones.
  const bool rough = working_set_.violators_left() > 0 || working_set_.violators_found() > 50 + descent_.x().size() / 8;
  if (rough || !screen_.was_rough()) descent_.offer_correlations(iterate_.u, c_(working_set_.columns()));
  const bool moved = rough ? descent_.step(0.03) : improve_working_set();

  iterate_.x(working_set_.columns()) = descent_.x();
  iterate_.z = descent_.z();
  Evidence known = evidence();
  const bool whole = descent_.x().size() == iterate_.x.size() || !problem_.penalty.has_kinks();
  iterate_.u = whole || rough ? descent_.scores() : balanced(problem_, descent_.scores());
  if (whole) {
    c_(working_set_.columns()) = descent_.correlations();
  } else {
    c_ = screen_.correlations(iterate_.u, working_set_.columns(), rough);
    known.exact_scores = rough || same_rows(iterate_.u, descent_.scores());
    // The decrement speaks for the working set alone.
    if (!working_set_.is_complete(problem_, c_)) known.free_error = infinity;
  }
  iterate_.certificate = rough && !whole ? certify_start(problem_, iterate_) : certify(problem_, iterate_, c_, known);
  if (has_remedies_ && is_overfull(problem_, iterate_.x)) return Outcome::diverged;
  // A Hessian too near singular to trust may hide a gain that a better basis would show.
  Certificate& certificate = iterate_.certificate;
  const Index doubts = has_remedies_ && problem_.penalty.is_absent() ? descent_.doubtful_steps() : 0;
  if (doubts > 6 || (doubts > 0 && (descent_.is_singular() || certificate.fallback_error <= certificate.required))) {
    for (double* bound : {&certificate.error, &certificate.fallback_error})
      *bound = std::max(*bound, certificate.objective - problem_.loss->lower_bound());
    return Outcome::diverged;
  }
  return !descent_.is_outmatched() && (moved || grown) ? Outcome::running : Outcome::stalled;
}

// Returns whether the coefficients moved.
bool Newton::improve_working_set() {
  const Problem& part = descent_.problem();
  if (!problem_.penalty.has_kinks()) return descent_.step(1e-3);

  if (descent_.pays_by_the_digit() && working_set_.violators_found() > descent_.x().size() / 100)
    return descent_.step(0.01);
  const double allowance = (working_set_.violators_found() > 0 ? 3 : 10) * problem_.design.product_cost();
  double accuracy = 1e-4;
  bool moved = false;
  for (double work = descent_.step_cost(); descent_.step(accuracy); work += descent_.step_cost()) {
    moved = true;
    // Judging the working set alone pays only if it is much smaller than the design.
    if (work > allowance || 2 * part.design.product_cost() > problem_.design.product_cost()) break;
    const Certificate certificate =
        certify(part, {descent_.x(), descent_.z(), descent_.scores(), {}}, descent_.correlations(), evidence());
    if (certificate.error <= certificate.aim / 2) break;
    accuracy = std::clamp(0.1 * certificate.aim / certificate.error, 1e-4, 0.1);
  }
  return moved;
}

}  // namespace glmamp
