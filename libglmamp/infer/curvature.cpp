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
  const double n = curvature.design.total_rows();
  const double on_kink = sum_rows(kink.rows);
  const double open = (curvature.ridge.array() > 0).count() - on_kink;
  pinned = on_kink > 10 * columns;
  // A few rows alone on the kink hold the unpenalised coefficients, and others take their place if they go.
  stiff = open >= std::max(20.0, 0.1 * columns) && on_kink >= 5.0 * (curvature.ridge.array() == 0).count();
  if (stiff) {
    curvature.rows = 1e5 * n / columns * curvature.ridge.mean() * kink.rows;
  } else {
    curvature.rows = kink.density / (1 - std::min(kink.share, columns / n)) * loss.weights();
    density_df = kink.density_df;
  }
}

Vector copies(const Fitter& fit) {
  const Vector in_use = rows_in_use(fit.problem());
  return fit.task().copies.empty() ? in_use : in_use.cwiseProduct(as_vector(fit.task().copies));
}

double step_for_leverage(const Vector& d, const Vector& copies, double total) {
  if (!(sum_rows((d.array() > 0).select(copies, 0)) > total * (1 + 1e-9))) return infinity;
  // The sum is concave in b, so Newton's steps rise to the answer.
  double b = 0;
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Eigen::ArrayXd slack = (1 + b * d.array()).inverse();
    const Eigen::ArrayXd slopes = copies.array() * d.array() * slack;
    const auto [sum, derivative] = sums_ranks(slopes.sum(), (slopes * slack).sum());
    const double move = (total - b * sum) / derivative;
    b += move;
    if (move <= 1e-9 * b) break;
  }
  return b;
}

}  // namespace glmamp
