#include "solve/problem/certificate.hpp"

#include "core/rows.hpp"
#include "solve/problem/column_summary.hpp"

namespace glmamp {
namespace {

// A gradient this small, relative to the scores, could hide only a direction along which the columns are collinear
// to about 1e-8, which counts as exactly collinear.
constexpr double negligible_gradient = 1e-10;

// The rows' share of the duality gap: Fenchel's inequality, term by term.
double row_gap(const WeightedLoss& loss, const Vector& losses, const Vector& z, const Vector& u) {
  return sum_rows(losses + loss.conjugates(u) - u.cwiseProduct(z));
}

// The smaller of the gaps at u and at u shrunk to feasibility.
double duality_gap(const Problem& problem, const Iterate& at, const Vector& c, const Vector& losses,
                   const ColumnSummary& summary, double loss, const Certificate& known) {
  const double plain = known.row_error + summary.gap;
  const double shrink = summary.shrink;
  if (shrink == 1) return plain;
  // Convexity bounds the rows' share at no cost. It is worth computing only where it might settle the matter.
  const double columns = column_gap(problem, at.x, c, shrink);
  double rows = shrink * known.row_error + (1 - shrink) * std::max(loss - problem.loss->lower_bound(), 0.0);
  if (columns < 10 * known.required)
    rows = std::min(rows, std::max(row_gap(*problem.loss, losses, at.z, shrink * at.u), 0.0));
  return std::min(plain, columns + rows);
}

// How far the scores are from being the loss's subgradients at z.
double score_error(const WeightedLoss& loss, const Iterate& at, const Evidence& evidence, Vector& losses) {
  if (evidence.exact_scores) return 0;
  if (evidence.tangent == nullptr) return row_gap(loss, losses, at.z, at.u);
  const Vector tangent_losses = loss.values(*evidence.tangent);
  const Vector move = at.z - *evidence.tangent;
  // A loss that acts as a constraint can be met only up to rounding.
  const bool met = max_rows(move.cwiseAbs()) <= 1e-11 * max_rows(at.z.cwiseAbs());
  if (met) losses = losses.array().isInf().select(tangent_losses, losses);
  return sum_rows(losses - tangent_losses - at.u.cwiseProduct(move));
}

// The sum of the losses, without the few that dominate it.
double bulk(const Vector& losses, double sum, double count) {
  for (int round = 0; round < 20; ++round) {
    const double capped = sum_rows(losses.cwiseMin(sum / count));
    if (!(capped < sum / 4)) break;
    sum = capped;
  }
  return sum;
}

// Only a robust loss needs `losses`.
void set_targets(const Problem& problem, const Vector& losses, double loss, double penalty, Certificate& result) {
  const LossTraits traits = problem.loss->traits();
  // The Poisson loss has an arbitrary constant in it, which must not loosen the tolerance.
  result.magnitude = std::min(std::abs(result.objective), std::abs(result.objective - problem.loss->lower_bound()));
  result.required = result.aim = std::isfinite(result.objective) ? problem.tolerance * result.magnitude : 0;
  // Nor must the gross outliers that a robust loss is there to ignore.
  if (traits.is_robust()) {
    result.aim =
        std::min(result.aim, problem.tolerance * (bulk(losses, loss, problem.design.total_rows()) + std::abs(penalty)));
  }
  // A few more steps give all digits on a tiny problem, and the exact vertex of a narrow piecewise linear one.
  // Accurate coefficients need the same.
  const Index columns = problem.design.storage().columns;
  const bool settles = problem.coefficient_tolerance < infinity;
  if (settles || static_cast<double>(problem.design.total_rows()) * columns < 2e4)
    result.aim *= std::min(1.0, 1e-12 / problem.tolerance);
  if (!traits.smooth && !traits.from_callback && (settles || columns <= 16)) result.aim = 0;
  result.aim = std::max(result.aim, std::min(result.required, 4 * epsilon * result.magnitude));
  // Huge counts must not hide the small ones.
  result.aim = std::min(result.aim, problem.tolerance * (problem.loss->least_excess() + std::abs(penalty)));
}

}  // namespace

void Certificate::tighten(const Certificate& other) {
  // Without a gap, an error is an estimate that holds only near the optimum.
  const bool reliable = std::isnan(other.gap) ? other.fallback_error <= other.required : !other.provisional;
  if (!reliable || !std::isfinite(other.objective + objective)) return;
  const double rise =
      objective - other.objective + 4 * epsilon * std::max(std::abs(objective), std::abs(other.objective));
  fallback_error = std::min(fallback_error, std::max(other.fallback_error + rise, 0.0));
  if (kkt == infinity) kkt = other.kkt;
  if (!(other.error + rise < error)) return;
  error = std::max(other.error + rise, 0.0);
  if (!std::isnan(other.gap)) gap = error;
  provisional = false;
}

Certificate certify(const Problem& problem, const Iterate& at, const Vector& c, const Evidence& evidence) {
  Vector losses = problem.loss->values(at.z);
  const double row_error = std::max(score_error(*problem.loss, at, evidence, losses), 0.0);
  const auto [loss, score_squares] = sums_ranks(losses.sum(), problem.loss->own_score_squares(at.u));
  const ColumnSummary columns = summarise_columns(problem, at.x, c, evidence.subgradient, std::sqrt(score_squares));
  const double penalty = problem.penalty.custom ? problem.penalty.value(at.x) : columns.penalty;
  Certificate result{.objective = loss + penalty};
  set_targets(problem, losses, loss, penalty, result);
  if (!std::isfinite(result.objective) || !c.allFinite() || !std::isfinite(row_error)) return result;
  result.kkt = std::max(columns.largest, row_error > 0 ? row_error / result.magnitude : 0);
  result.row_error = row_error;
  result.dual_error = problem.has_callbacks() ? row_error : duality_gap(problem, at, c, losses, columns, loss, result);

  const bool has_gap = problem.has_gap();
  const bool settled = has_gap || (columns.largest_free <= negligible_gradient && columns.free_work <= result.required);
  result.error = result.dual_error + (settled ? 0 : evidence.free_error);
  // Zero scores are always feasible, which certifies a perfect fit.
  const double excess = std::max(result.objective - problem.loss->lower_bound(), 0.0);
  if (problem.penalty.custom == nullptr) result.error = std::min(result.error, excess);
  if (has_gap) result.gap = result.error;
  result.provisional = has_gap && columns.largest_free > 1e-13;

  const bool nearly_settled = columns.largest <= 100 * negligible_gradient &&
                              columns.free_work <= std::max(result.required, 1e-6 * result.magnitude);
  result.fallback_error = std::min(result.error, row_error + (nearly_settled ? 0 : 1e4 * evidence.free_error));
  if (evidence.escaping) result.error = result.fallback_error = infinity;
  return result;
}

Certificate certify_start(const Problem& problem, const Iterate& at) {
  const bool robust = problem.loss->traits().is_robust();
  const Vector losses = robust ? problem.loss->values(at.z) : Vector();
  const double penalty = problem.penalty.value(at.x);
  const double loss = robust ? sum_rows(losses) : problem.loss->total(at.z);
  Certificate result{.objective = loss + penalty};
  set_targets(problem, losses, loss, penalty, result);
  if (problem.has_callbacks() || problem.may_escape() || !std::isfinite(result.objective)) return result;
  result.error = result.fallback_error = std::max(result.objective - problem.loss->lower_bound(), 0.0);
  if (problem.has_gap()) result.gap = result.error;
  return result;
}

Vector balanced(const Problem& problem, const Vector& u) {
  if (problem.design.constant() == 0 || !problem.has_gap()) return u;
  const auto [positive, negative] = sums_ranks(u.cwiseMax(0).sum(), -u.cwiseMin(0).sum());
  if (positive > negative) return u.cwiseMin(0) + negative / positive * u.cwiseMax(0);
  if (negative > positive) return u.cwiseMax(0) + positive / negative * u.cwiseMin(0);
  return u;
}

double rounding_error(const Problem& problem, const Iterate& at) {
  // Predictors may be small differences of large products.
  const Design& design = problem.design;
  const double centring =
      design.centres().cwiseProduct(design.scales()).cwiseProduct(at.x.tail(design.scales().size())).lpNorm<1>();
  const double products = at.x.cwiseProduct(problem.column_lengths).norm() / std::sqrt(design.total_rows());
  const double cancelled = products + (design.is_dense() ? 0 : centring);
  const Vector noise = 32 * epsilon * (at.z.array().abs() + std::min(cancelled, 1e7 * max_rows(at.z.cwiseAbs())));
  const Vector losses = problem.loss->values(at.z);
  if (any_rank(!losses.allFinite())) return 0;
  const Vector rise = problem.loss->values(at.z + noise).cwiseMax(problem.loss->values(at.z - noise)) - losses;
  return sum_rows(rise.array().isFinite().select(rise.cwiseAbs(), 0)) + 4 * epsilon * sum_rows(losses.cwiseAbs());
}

}  // namespace glmamp
