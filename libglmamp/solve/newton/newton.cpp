#include "solve/newton/newton.hpp"

namespace glmamp {

Newton::Newton(const Problem& problem, const Vector& start)
    : problem_(problem), descent_(problem, problem.design.multiply(start)) {
  iterate_.x = start;
  c_ = problem_.penalty.has_kinks() ? problem_.design.adjoint(descent_.scores()) : Vector::Zero(iterate_.x.size());
}

Evidence Newton::evidence() const {
  // The factor allows for a model whose curvature is out of date.
  return {.free_error = 50 * descent_.trusted_decrement(), .escaping = descent_.may_be_escaping()};
}

Outcome Newton::step() {
  const bool grown = working_set_.update(problem_, iterate_.x, c_);
  if (std::exchange(problem_changed_, false) || grown) {
    descent_.set_columns(working_set_.columns(), working_set_.kept(), iterate_.x, nullptr);
  }
  const bool moved = improve_working_set();

  iterate_.x(working_set_.columns()) = descent_.x();
  iterate_.z = descent_.z();
  Evidence known = evidence();
  if (descent_.x().size() == iterate_.x.size() || !problem_.penalty.has_kinks()) {
    iterate_.u = descent_.scores();
    c_(working_set_.columns()) = descent_.correlations();
  } else {
    iterate_.u = balanced(problem_, descent_.scores());
    c_ = problem_.design.adjoint(iterate_.u);
    if (WorkingSet next = working_set_; !problem_.has_gap() && next.update(problem_, iterate_.x, c_))
      known.free_error = infinity;
  }
  iterate_.certificate = certify(problem_, iterate_, c_, known);
  if (descent_.has_escaped()) return Outcome::no_finite_solution;
  return !descent_.is_outmatched() && (moved || grown) ? Outcome::running : Outcome::stalled;
}

// Returns whether the coefficients moved.
bool Newton::improve_working_set() {
  const Problem& part = descent_.problem();
  if (!problem_.penalty.has_kinks()) return descent_.step(1e-3);
  // While many columns wait to join, a rough solution is enough to choose among them.
  if (working_set_.violators_left() > 0) return descent_.step(0.03);

  const double allowance = (working_set_.violators_found() > 0 ? 3 : 10) * problem_.design.product_cost();
  double accuracy = 1e-4;
  bool moved = false;
  for (double work = 0; work < allowance && descent_.step(accuracy); work += descent_.step_cost()) {
    moved = true;
    if (part.design.columns() == problem_.design.columns() || descent_.has_escaped()) break;
    const Certificate certificate =
        certify(part, {descent_.x(), descent_.z(), descent_.scores(), {}}, descent_.correlations(), evidence());
    if (certificate.error <= certificate.aim / 2) break;
    accuracy = std::clamp(0.1 * certificate.aim / certificate.error, 1e-4, 0.1);
  }
  return moved;
}

}  // namespace glmamp
