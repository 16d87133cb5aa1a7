#include "solve/problem/snapping.hpp"

namespace glmamp {
namespace {

Vector snapped(const Penalty& penalty, Vector x, double reach) {
  for (Index j = 0; j < x.size(); ++j) {
    const ElasticNet& term = penalty.terms[j];
    if (term.is_kink(x[j])) continue;
    for (const double kink : {term.next_kink(x[j], -1), term.next_kink(x[j], 1)}) {
      if (std::abs(kink - x[j]) <= reach) x[j] = kink;
    }
  }
  return x;
}

}  // namespace

void snap_to_kinks(const Problem& problem, Iterate& at) {
  if (problem.loss->traits().smooth || problem.has_callbacks() || !problem.penalty.has_kinks()) return;
  Certificate& certificate = at.certificate;
  const double rounding = rounding_error(problem, at);
  const double error = std::min(certificate.error, certificate.fallback_error) + rounding;
  const double allowance = std::min(10 * error, certificate.required + 2 * rounding - error);
  // Moving a coordinate changes the loss by no more than about the length of the scores, and usually by far less.
  const double unresolved = error / std::sqrt(problem.design.total_rows());
  for (const double factor : {1e4, 1e3, 1e2, 10.0, 1.0}) {
    Vector x = snapped(problem.penalty, at.x, factor * unresolved);
    if (x == at.x) return;
    Vector z = problem.design.multiply(x);
    const double rise = problem.loss->total(z) + problem.penalty.value(x) - certificate.objective;
    if (rise > allowance) continue;
    at.x = std::move(x);
    at.z = std::move(z);
    certificate.objective += rise;
    for (double* bound : {&certificate.gap, &certificate.error, &certificate.fallback_error})
      *bound += std::max(rise, 0.0);
    return;
  }
}

}  // namespace glmamp
