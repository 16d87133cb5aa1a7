#include "solve/problem/column_summary.hpp"

namespace glmamp {
namespace {

bool is_at_rest(const ElasticNet& term, double x, double field) { return x == 0 && std::abs(field) <= term.l1; }

double gap_of(const ElasticNet& term, double x, double field) {
  return is_free(term) ? 0 : term.value(x) - field * x + term.conjugate(field);
}

// Calls visit(j, summary) for each column, on several threads, and combines their summaries.
ColumnSummary over_columns(const Problem& problem, const auto& visit) {
  const Index count = problem.design.columns();
  std::vector<ColumnSummary> summaries(problem.context().parts_for(10.0 * count));
  problem.context().parallel(std::ssize(summaries), [&](Index part) {
    const Range own = share(count, part, std::ssize(summaries));
    ColumnSummary summary;
    for (Index j = own.begin; j < own.end; ++j) visit(j, summary);
    summaries[part] = summary;
  });
  ColumnSummary all;
  for (const ColumnSummary& one : summaries) {
    all = {all.penalty + one.penalty,
           all.gap + one.gap,
           std::min(all.shrink, one.shrink),
           std::max(all.largest, one.largest),
           std::max(all.largest_free, one.largest_free),
           all.free_work + one.free_work};
  }
  all.gap = std::isfinite(all.gap) ? std::max(all.gap, 0.0) : infinity;
  return all;
}

}  // namespace

ColumnSummary summarise_columns(const Problem& problem, const Vector& x, const Vector& c, const Vector* subgradient,
                                double score_norm) {
  const bool callbacks = problem.has_callbacks();
  ColumnSummary result = over_columns(problem, [&](Index j, ColumnSummary& summary) {
    const ElasticNet& term = problem.penalty.terms[j];
    if (subgradient == nullptr && is_at_rest(term, x[j], c[j])) return;
    summary.penalty += term.value(x[j]);
    summary.gap += gap_of(term, x[j], -c[j]);
    if (term.l1 > 0 && std::abs(c[j]) > term.l1 && (c[j] < 0 ? term.upper == infinity : term.lower == -infinity))
      summary.shrink = std::min(summary.shrink, (1 - 4 * epsilon) * term.l1 / std::abs(c[j]));

    const double entry = std::abs(c[j] + (subgradient ? (*subgradient)[j] : term.nearest_subgradient(x[j], -c[j])));
    const double relative = entry / problem.column_lengths[j];
    summary.largest = std::max(summary.largest, relative);
    if (!callbacks && !is_free(term)) return;
    summary.largest_free = std::max(summary.largest_free, relative);
    summary.free_work += entry * std::abs(x[j]);
  });
  for (double* entry : {&result.largest, &result.largest_free})
    *entry /= std::max(score_norm, std::numeric_limits<double>::min());
  return result;
}

double column_gap(const Problem& problem, const Vector& x, const Vector& c, double shrink) {
  const auto add = [&](Index j, ColumnSummary& summary) {
    const ElasticNet& term = problem.penalty.terms[j];
    if (!is_at_rest(term, x[j], shrink * c[j])) summary.gap += gap_of(term, x[j], -shrink * c[j]);
  };
  return over_columns(problem, add).gap;
}

}  // namespace glmamp
