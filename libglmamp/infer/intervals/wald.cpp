#include "infer/intervals/wald.hpp"

#include "infer/distributions.hpp"

namespace glmamp {

Wald::Wald(const Task& task, std::string reason)
    : estimates(Vector::Constant(task.storage->columns + (task.columns.intercept ? 1 : 0), not_a_number)),
      errors(estimates),
      statistics(estimates),
      note(std::move(reason)) {}

void Wald::add_note(std::string_view reason) {
  if (note.find(reason) == std::string::npos) note.append(note.empty() ? "" : "; ").append(reason);
}

void Wald::withhold(Index term, std::string_view reason) {
  estimates[term] = errors[term] = statistics[term] = not_a_number;
  add_note(reason);
}

Vector Wald::p_values() const {
  return statistics.unaryExpr([&](double t) { return chi_squared_tail(t * t, 1, df); });
}

// Fieller's interval: the b with (estimate - b)^2 <= t^2 (error^2 + relative_error^2 b^2).
Vector Wald::interval_ends(double level, int side) const {
  if (!(df > 0)) return errors;
  const double t = student_critical_value(1 - level, df);
  const double slack = 1 - square(t * relative_error);
  return estimates.binaryExpr(errors, [&](double estimate, double error) {
    if (!(slack > 0)) return estimate + side * infinity;
    return (estimate + side * t * std::hypot(std::sqrt(slack) * error, relative_error * estimate)) / slack;
  });
}

Wald on_callers_scale(const Fitter& fit, const RawWald& raw, double df) {
  const Design& design = fit.problem().design;
  const Index p = design.scales().size();
  const double inflation = std::isnan(raw.inflation.factor) ? 1 : raw.inflation.factor;
  Wald wald(fit.task(), "");
  wald.df = df;
  wald.inflation = raw.inflation.factor;
  wald.estimates.tail(p) = raw.x.tail(p).cwiseProduct(design.scales()) / inflation;
  wald.errors.tail(p) = raw.variances.tail(p).cwiseSqrt().cwiseProduct(design.scales()) / inflation;
  if (design.constant() != 0) {
    const double mean =
        std::isnan(raw.inflation.mean_predictor) ? raw.x[0] * design.constant() : raw.inflation.mean_predictor;
    wald.estimates[0] = fit.estimator().response().shift + mean - design.centres().dot(wald.estimates.tail(p));
    wald.errors[0] = std::sqrt(raw.intercept_variance) / inflation;
  }
  wald.statistics = wald.estimates.cwiseQuotient(wald.errors);
  wald.relative_error = raw.inflation.relative_error;
  for (Index j = 0; j < design.columns(); ++j) {
    const ElasticNet& term = fit.problem().penalty.terms[j];
    if (term.lower == term.upper) wald.withhold(j, "columns that are constant or held fixed have no standard error");
  }
  if (std::isnan(raw.inflation.factor)) {
    const char* reason =
        "the signal is too strong to tell its scale, so there are p-values for slopes but no intervals";
    if (design.constant() != 0) wald.withhold(0, reason);
    wald.add_note(reason);
    wald.estimates = wald.errors.setConstant(not_a_number);
  }
  return wald;
}

}  // namespace glmamp
