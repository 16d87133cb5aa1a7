#include "solve/problem/escape.hpp"

#include "core/rows.hpp"

namespace glmamp {

namespace {

bool is_open(const ElasticNet& term, double direction) {
  return is_free(term) && (direction > 0 ? term.upper == infinity : term.lower == -infinity);
}

}  // namespace

bool nears_unattainable_infimum(const Problem& problem, const Vector& x, double objective) {
  const WeightedLoss& loss = *problem.loss;
  if (!loss.traits().flattens || !(objective - loss.lower_bound() < 1e-7) || !problem.may_escape()) return false;
  if (!problem.penalty.is_absent()) {
    // Bounds might hold the fit back, unless the other coordinates separate the rows by themselves.
    const Vector d =
        Vector::NullaryExpr(x.size(), [&](Index j) { return is_open(problem.penalty.terms[j], x[j]) ? x[j] : 0; });
    return is_escape_route(problem, d, problem.design.multiply(d), 1e-9);
  }
  if (loss.traits().form == LossForm::margin) return true;
  const double mean_count = mean_rows(loss.weights().cwiseProduct(loss.y()));
  return objective - loss.lower_bound() < 1e-7 * mean_count &&
         max_rows((loss.y().array() == 0).select(loss.weights(), 0)) > 1e-3;
}

bool is_escape_route(const Problem& problem, const Vector& d, const Vector& dz, double slack) {
  const double length = d.norm();
  for (Index j = 0; j < d.size(); ++j) {
    if (!is_open(problem.penalty.terms[j], d[j]) && std::abs(d[j]) > slack * length) return false;
  }
  // Each row's loss falls towards its infimum where `ease` is positive, and grows without limit where it is negative.
  const Vector& y = problem.loss->y();
  Vector ease = y.cwiseProduct(dz);
  if (problem.loss->traits().form == LossForm::count) ease = (y.array() > 0).select(-dz.cwiseAbs(), -dz);
  ease = (problem.loss->weights().array() > 0).select(ease, 0);
  const double most = max_rows(ease);
  return most > 1e-9 * length && max_rows(-ease) <= slack * most;
}

}  // namespace glmamp
