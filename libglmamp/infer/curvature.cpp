#include "infer/curvature.hpp"

#include "core/rows.hpp"
#include "infer/kink.hpp"

namespace glmamp {
namespace {

Curvature free_coefficients(const Problem& problem, const Vector& x) {
  std::vector<Index> active;
  for (Index j = 0; j < x.size(); ++j) {
    if (!problem.penalty.terms[j].is_kink(x[j])) active.push_back(j);
  }
  const Vector ridge =
      Vector::NullaryExpr(std::ssize(active), [&](Index k) { return problem.penalty.terms[active[k]].l2; });
  return {active, problem.design.subset(active), {}, ridge};
}

}  // namespace

LocalModel::LocalModel(const Fitter& fit) : curvature(free_coefficients(fit.problem(), fit.iterate().x)) {
  const WeightedLoss& loss = *fit.problem().loss;
  if (loss.traits().smooth) {
    Derivatives derivatives;
    loss.derivatives(fit.iterate().z, derivatives);
    scores = std::move(derivatives.first);
    curvature.rows = std::move(derivatives.second);
    return;
  }
  // Rows on the kink pin the fit. If a ridge penalty governs many directions that they leave open, the fit stays on its
  // face when a row changes. If not, it crosses many faces, and feels the mean curvature of the kink.
  scores = fit.scores();
  const Kink kink(fit);
  const double columns = curvature.ridge.size();
  const double open = (curvature.ridge.array() > 0).count() - sum_rows(kink.rows);
  pinned = sum_rows(kink.rows) > 10 * columns;
  // A few rows alone on the kink hold the unpenalised coefficients, and others take their place if they go.
  stiff = open >= std::max(20.0, 0.1 * columns) && sum_rows(kink.rows) >= 5.0 * (curvature.ridge.array() == 0).count();
  if (stiff) {
    curvature.rows = 1e5 * scores.size() / columns * curvature.ridge.mean() * kink.rows;
  } else {
    curvature.rows = kink.density / (1 - std::min(kink.share, columns / scores.size())) * loss.weights();
    density_df = kink.density_df;
  }
}

Vector copies(const Fitter& fit) {
  const auto weights = as_vector(fit.task().weights).array();
  const bool counts = weights.size() > 0 && !fit.problem().loss->traits().quadratic &&
                      max_rows((weights - weights.round()).abs()) <= 1e-9;
  return counts ? Vector(weights.round()) : rows_in_use(fit.problem());
}

double step_for_leverage(const Vector& d, const Vector& copies, double total) {
  if (!(sum_rows((d.array() > 0).select(copies, 0)) > total * (1 + 1e-9))) return infinity;
  // The sum is concave in b, so Newton's steps rise to the answer.
  double b = 0;
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Eigen::ArrayXd slack = (1 + b * d.array()).inverse();
    const Eigen::ArrayXd slopes = copies.array() * d.array() * slack;
    const double move = (total - b * sum_rows(slopes)) / sum_rows(slopes * slack);
    b += move;
    if (move <= 1e-9 * b) break;
  }
  return b;
}

}  // namespace glmamp
