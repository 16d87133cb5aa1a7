#include "solve/newton/continuation.hpp"

#include "solve/newton/newton.hpp"
#include "solve/solver.hpp"

namespace glmamp {
namespace {

std::unique_ptr<Method> make_newton(const Problem& problem, const Vector& start) {
  return std::make_unique<Newton>(problem, start, false);
}

// The multiple of l1 that keeps the coefficients at x.
double zeroing_multiple(const Problem& problem, const Vector& x) {
  Derivatives derivatives;
  problem.loss->derivatives(problem.design.multiply(x), derivatives);
  const Vector c = problem.design.adjoint(derivatives.first);
  double multiple = 1;
  for (Index j = 0; j < c.size(); ++j) {
    if (const double l1 = problem.penalty.terms[j].l1; l1 > 0) multiple = std::max(multiple, std::abs(c[j]) / l1);
  }
  return std::min(multiple, 1e20);
}

Vector end_of_path(const Problem& problem, Vector x) {
  constexpr double stride = 1.125;  // as on a default path
  x.tail(x.size() - problem.design.first_stored()).setZero();
  Problem stage = problem;
  stage.tolerance = 1e-4;
  Solver solver(stage, {make_newton}, x, true);
  for (double multiple = zeroing_multiple(problem, x) / stride; multiple > 1; multiple /= stride) {
    std::vector<ElasticNet> terms = problem.penalty.terms;
    for (ElasticNet& term : terms) term.l1 *= multiple;
    stage.penalty = Penalty(std::move(terms));
    solver.retarget();
    for (Index step = 0; step < 50 && solver.step() == Outcome::running; ++step)
      problem.context().checkpoint_together();
  }
  return solver.iterate().x;
}

}  // namespace

bool is_overfull(const Problem& problem, const Vector& x) {
  const double most = 1.5 * problem.design.total_rows();
  if (x.size() <= most) return false;
  // A ridge of this size keeps the Hessian well conditioned, and lets the support be any size.
  Index count = 0;
  for (Index j = 0; j < x.size(); ++j) {
    const ElasticNet& term = problem.penalty.terms[j];
    count += term.l1 > 0 && term.l2 < 1e-3 && !term.is_kink(x[j]) ? 1 : 0;
  }
  return count > most;
}

std::unique_ptr<Method> make_continued_newton(const Problem& problem, const Vector& start) {
  return is_overfull(problem, start) ? make_newton(problem, end_of_path(problem, start)) : nullptr;
}

}  // namespace glmamp
