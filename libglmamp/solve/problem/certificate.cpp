#include "solve/problem/certificate.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

// A gradient this small, relative to the scores, could hide only a direction along which the columns are collinear
// to about 1e-8, which counts as exactly collinear.
constexpr double negligible_gradient = 1e-10;

// The rows' share of the duality gap: Fenchel's inequality, term by term.
double row_gap(const WeightedLoss& loss, const Vector& losses, const Vector& z, const Vector& u) {
  return sum_rows(losses + loss.conjugates(u) - u.cwiseProduct(z));
}

// The columns' share, at the dual point `shrink` u. Free coordinates are left out.
double column_gap(const Penalty& penalty, const Vector& x, const Vector& c, double shrink) {
  double gap = 0;
  for (Index j = 0; j < c.size() && gap < infinity; ++j) {
    const ElasticNet& term = penalty.terms[j];
    const double field = -shrink * c[j];
    const bool at_rest = x[j] == 0 && std::abs(field) <= term.l1;
    if (!at_rest && !is_free(term)) gap += term.value(x[j]) - field * x[j] + term.conjugate(field);
  }
  return std::isfinite(gap) ? std::max(gap, 0.0) : infinity;
}

// The factor that brings every field inside its lasso penalty's limit.
double feasible_shrink(const Penalty& penalty, const Vector& c) {
  double shrink = 1;
  for (Index j = 0; j < c.size(); ++j) {
    const ElasticNet& term = penalty.terms[j];
    const bool unbounded = c[j] < 0 ? term.upper == infinity : term.lower == -infinity;
    if (term.l1 > 0 && unbounded && std::abs(c[j]) > term.l1)
      shrink = std::min(shrink, (1 - 4 * epsilon) * term.l1 / std::abs(c[j]));
  }
  return shrink;
}

// The sum of the losses, without the few that dominate it.
double bulk(const Vector& losses) {
  double sum = sum_rows(losses);
  for (int round = 0; round < 20; ++round) {
    const double capped = sum_rows(losses.cwiseMin(sum / losses.size()));
    if (!(capped < sum / 4)) break;
    sum = capped;
  }
  return sum;
}

void set_targets(const Problem& problem, const Vector& losses, double penalty, Certificate& result) {
  const LossTraits traits = problem.loss->traits();
  // The Poisson loss has an arbitrary constant in it, which must not loosen the tolerance.
  result.magnitude = std::min(std::abs(result.objective), std::abs(result.objective - problem.loss->lower_bound()));
  result.required = result.aim = std::isfinite(result.objective) ? problem.tolerance * result.magnitude : 0;
  // Nor must the gross outliers that a robust loss is there to ignore.
  if (traits.form == LossForm::residual && !traits.quadratic) {
    result.aim = std::min(result.aim, problem.tolerance * (bulk(losses) + std::abs(penalty)));
  }
  // A few more steps give all digits on a tiny problem, and the exact vertex of a narrow piecewise linear one.
  const Index columns = problem.design.storage().columns;
  if (static_cast<double>(problem.design.rows()) * columns < 2e4)
    result.aim *= std::min(1.0, 1e-12 / problem.tolerance);
  if (!traits.smooth && !traits.from_callback && columns <= 16) result.aim = 0;
  result.aim = std::max(result.aim, std::min(result.required, 4 * epsilon * result.magnitude));
}

}  // namespace

void Certificate::tighten(const Certificate& other) {
  // Without a gap, an error is an estimate that holds only near the optimum.
  const bool reliable = std::isnan(other.gap) ? other.fallback_error <= other.required : !other.provisional;
  if (!reliable || !std::isfinite(other.objective + objective)) return;
  const double rise =
      objective - other.objective + 4 * epsilon * std::max(std::abs(objective), std::abs(other.objective));
  fallback_error = std::min(fallback_error, std::max(other.fallback_error + rise, 0.0));
  if (!(other.error + rise < error)) return;
  error = std::max(other.error + rise, 0.0);
  if (!std::isnan(other.gap)) gap = error;
  provisional = false;
}

Certificate certify(const Problem& problem, const Iterate& at, const Vector& c, const Evidence& evidence) {
  const WeightedLoss& loss = *problem.loss;
  const bool callbacks = problem.has_callbacks();
  Vector losses = loss.values(at.z);
  const double score_norm = std::max(loss.score_norm(at.u), std::numeric_limits<double>::min());

  // How far the scores are from being the loss's subgradients at z.
  double row_error = 0;
  if (evidence.tangent != nullptr) {
    const Vector tangent_losses = loss.values(*evidence.tangent);
    const Vector move = at.z - *evidence.tangent;
    // A loss that acts as a constraint can be met only up to rounding.
    if (max_rows(move.cwiseAbs()) <= 1e-11 * max_rows(at.z.cwiseAbs()))
      losses = losses.array().isInf().select(tangent_losses, losses);
    row_error = sum_rows(losses - tangent_losses - at.u.cwiseProduct(move));
  } else if (!evidence.exact_scores) {
    row_error = row_gap(loss, losses, at.z, at.u);
  }
  row_error = std::max(row_error, 0.0);

  double violation = 0;
  double free_violation = 0;
  double free_work = 0;  // a small gradient still matters where the coefficients are huge
  for (Index j = 0; j < c.size(); ++j) {
    const ElasticNet& term = problem.penalty.terms[j];
    const double subgradient =
        evidence.subgradient ? (*evidence.subgradient)[j] : term.nearest_subgradient(at.x[j], -c[j]);
    const double relative = std::abs(c[j] + subgradient) / problem.column_lengths[j] / score_norm;
    violation = std::max(violation, relative);
    if (!callbacks && !is_free(term)) continue;
    free_violation = std::max(free_violation, relative);
    free_work += std::abs((c[j] + subgradient) * at.x[j]);
  }

  Certificate result;
  const double penalty = problem.penalty.value(at.x);
  result.objective = sum_rows(losses) + penalty;
  set_targets(problem, losses, penalty, result);
  if (!std::isfinite(result.objective) || !c.allFinite() || !std::isfinite(row_error)) return result;
  result.kkt = std::max(violation, row_error > 0 ? row_error / result.magnitude : 0);

  result.dual_error = result.row_error = row_error;
  if (!callbacks) {
    result.dual_error += column_gap(problem.penalty, at.x, c, 1);
    if (const double shrink = feasible_shrink(problem.penalty, c); shrink < 1) {
      // Convexity bounds the rows' share at no cost. It is worth computing only where it might settle the matter.
      const double columns = column_gap(problem.penalty, at.x, c, shrink);
      double rows = shrink * row_error + (1 - shrink) * std::max(result.objective - penalty - loss.lower_bound(), 0.0);
      if (columns < 10 * result.required)
        rows = std::min(rows, std::max(row_gap(loss, losses, at.z, shrink * at.u), 0.0));
      result.dual_error = std::min(result.dual_error, columns + rows);
    }
  }
  const bool has_gap = problem.has_gap();
  const bool settled = has_gap || (free_violation <= negligible_gradient && free_work <= result.required);
  result.error = result.dual_error + (settled ? 0 : evidence.free_error);
  // Zero scores are always feasible, which certifies a perfect fit.
  if (problem.penalty.custom == nullptr)
    result.error = std::min(result.error, std::max(result.objective - loss.lower_bound(), 0.0));
  if (has_gap) result.gap = result.error;
  result.provisional = has_gap && free_violation > 1e-13;
  // The coefficients' size overstates their distance from the optimum, so the last resort asks less of `free_work`.
  result.fallback_error =
      std::min(result.error, row_error + (violation <= 100 * negligible_gradient &&
                                                  free_work <= std::max(result.required, 1e-6 * result.magnitude)
                                              ? 0
                                              : 1e4 * evidence.free_error));
  if (evidence.escaping) result.error = result.fallback_error = infinity;
  return result;
}

Vector balanced(const Problem& problem, const Vector& u) {
  if (problem.design.constant() == 0 || !problem.has_gap()) return u;
  const double positive = sum_rows(u.cwiseMax(0));
  const double negative = -sum_rows(u.cwiseMin(0));
  if (positive > negative) return u.cwiseMin(0) + negative / positive * u.cwiseMax(0);
  if (negative > positive) return u.cwiseMax(0) + positive / negative * u.cwiseMin(0);
  return u;
}

double rounding_error(const Problem& problem, const Iterate& at) {
  // Predictors may be small differences of large products.
  const Design& design = problem.design;
  const double centring =
      design.centres().cwiseProduct(design.scales()).cwiseProduct(at.x.tail(design.scales().size())).lpNorm<1>();
  const double products = at.x.cwiseProduct(problem.column_lengths).norm() / std::sqrt(at.z.size());
  const double cancelled = products + (design.storage().kind == Storage::Kind::dense ? 0 : centring);
  const Vector noise = 32 * epsilon * (at.z.array().abs() + std::min(cancelled, 1e7 * max_rows(at.z.cwiseAbs())));
  const Vector losses = problem.loss->values(at.z);
  if (!losses.allFinite()) return 0;
  const Vector rise = problem.loss->values(at.z + noise).cwiseMax(problem.loss->values(at.z - noise)) - losses;
  return sum_rows(rise.array().isFinite().select(rise.cwiseAbs(), 0)) + 4 * epsilon * sum_rows(losses.cwiseAbs());
}

bool nears_unattainable_infimum(const Problem& problem, const Certificate& certificate) {
  const WeightedLoss& loss = *problem.loss;
  if (!(certificate.objective - loss.lower_bound() < 1e-7) || !loss.traits().flattens || !problem.penalty.is_absent())
    return false;
  return loss.traits().form == LossForm::margin || max_rows((loss.y().array() == 0).select(loss.weights(), 0)) > 1e-3;
}

bool is_escape_route(const Problem& problem, const Vector& d, const Vector& dz) {
  constexpr double slack = 1e-9;
  const double length = d.norm();
  for (Index j = 0; j < d.size(); ++j) {
    const ElasticNet& term = problem.penalty.terms[j];
    const bool open = is_free(term) && (d[j] > 0 ? term.upper == infinity : term.lower == -infinity);
    if (!open && std::abs(d[j]) > slack * length) return false;
  }
  // Each row's loss falls towards its infimum where `ease` is positive, and grows without limit where it is negative.
  const Vector& y = problem.loss->y();
  Vector ease = y.cwiseProduct(dz);
  if (problem.loss->traits().form == LossForm::count) ease = (y.array() > 0).select(-dz.cwiseAbs(), -dz);
  ease = (problem.loss->weights().array() > 0).select(ease, 0);
  const double most = max_rows(ease);
  return most > slack * length && max_rows(-ease) <= slack * most;
}

}  // namespace glmamp
