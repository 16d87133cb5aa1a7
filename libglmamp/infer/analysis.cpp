#include "infer/analysis.hpp"

#include "core/rows.hpp"
#include "infer/distributions.hpp"
#include "infer/hessian.hpp"
#include "infer/intervals/independence.hpp"

namespace glmamp {
namespace {

Task refined(Task task) {
  task.columns.solver = SolverKind::automatic;
  task.max_iterations = 10000;
  if (task.loss.callbacks || task.penalty.callbacks) return task;
  task.solver.tolerance = make_loss(task.loss.name)->traits().smooth ? 1e-12 : 1e-9;
  task.solver.coefficient_tolerance = default_coefficient_tolerance;
  return task;
}

// The number of coefficients that are not held fixed.
Index free_columns(const Problem& problem) {
  return std::ranges::count_if(problem.penalty.terms, [](const ElasticNet& term) { return term.lower < term.upper; });
}

double rank(const Fitter& fit) {
  Curvature curvature = LocalModel(fit).curvature;
  curvature.rows = fit.problem().loss->weights();
  const Hessian<double> hessian(curvature);
  return curvature.design.columns() - hessian.nullity(hessian.inverse_diagonal());
}

}  // namespace

Analysis::Analysis(const Task& task, Outcome outcome) : fit_(refined(task)), outcome_(outcome) {
  if (!is_finished(outcome_)) return;
  const Coefficients start = fit_.coefficients();
  const double objective = fit_.iterate().certificate.objective;
  outcome_ = fit_.solve();
  // The scores at kinks are known only to the method.
  if (fit_.problem().loss->traits().smooth) fit_.free_matrices();
  if (fit_.problem().loss->traits().smooth || objective > (1 + 1e-5) * fit_.iterate().certificate.objective) return;
  own_estimates_.setConstant(fit_.iterate().x.size(), start.intercept);
  own_estimates_.tail(start.slopes.size()) = start.slopes;
}

const HeldOut& Analysis::held_out(const Validation& validation) {
  if (!held_out_) {
    held_out_ = is_finished(outcome_)
                    ? hold_out(fit_, validation)
                    : HeldOut{Vector::Constant(fit_.problem().design.rows(), not_a_number), {}, "none", {}};
  }
  return *held_out_;
}

const Vector& Analysis::leverages() {
  if (!leverages_) {
    const LocalModel model(fit_);
    const Leverages found = LeverageFinder().find(fit_, model);
    leverages_ = found.known ? found.values : Vector::Constant(model.scores.size(), not_a_number);
  }
  return *leverages_;
}

const Effective& Analysis::effective() {
  if (!effective_) {
    const bool known = is_finished(outcome_) && !fit_.problem().has_callbacks();
    effective_ = known ? Effective(fit_, LocalModel(fit_), copies(fit_), leverages()) : Effective();
  }
  return *effective_;
}

// Huber's loss is the least of (r - shift)^2 / 2 + bend |shift|: a lasso with a coefficient for each row.
Vector Analysis::outliers() const {
  const LossSettings& loss = fit_.task().loss;
  if (loss.callbacks || loss.name != "huber") return {};
  const double bend = loss.threshold * fit_.estimator().scale();
  const Vector residuals = fit_.estimator().response().y - fit_.iterate().z;
  return residuals - residuals.cwiseMax(-bend).cwiseMin(bend);
}

std::string Analysis::obstacle() const {
  if (outcome_ == Outcome::no_finite_solution) return "the fit has no finite solution";
  if (!is_finished(outcome_)) return "the fit has not converged";
  if (fit_.problem().has_callbacks()) return "a loss or penalty given by callbacks implies no model to test";
  if (fit_.task().loss.name == "hinge") return "the hinge loss implies no model to test";
  for (Index j = 0; j < fit_.iterate().x.size(); ++j) {
    const ElasticNet& term = fit_.problem().penalty.terms[j];
    const double x = fit_.iterate().x[j];
    if (term.lower < term.upper && (x <= term.lower || x >= term.upper))
      return "a coefficient is on its bound, so the estimates are not normal";
  }
  return "";
}

bool Analysis::is_penalised() const {
  return std::ranges::any_of(fit_.problem().penalty.terms,
                             [](const ElasticNet& term) { return term.l1 + term.l2 > 0; });
}

const Wald& Analysis::wald(bool classical) {
  std::optional<Wald>& kept = walds_[classical ? 1 : 0];
  if (kept) return *kept;
  if (std::string reason = obstacle(); !reason.empty()) return kept.emplace(fit_.task(), std::move(reason));
  if (!is_penalised()) {
    Wald& wald = kept.emplace(unpenalised_wald(fit_, classical));
    if (own_estimates_.size() == 0) return wald;
    wald.estimates = wald.estimates.array().isNaN().select(wald.estimates, own_estimates_);
    wald.statistics = wald.estimates.cwiseQuotient(wald.errors);
    return wald;
  }
  if (classical) return kept.emplace(fit_.task(), "there are no classical standard errors for a penalised fit");
  return kept.emplace(penalised_wald());
}

Wald Analysis::wald_without_penalty() const {
  if (free_columns(fit_.problem()) >= sum_rows(copies(fit_)))
    return {fit_.task(), "there are too few rows to fit without the penalty"};
  const Coefficients start = fit_.coefficients();
  Analysis plain(fit_.task().at({0, 0}).starting_from(start), Outcome::converged);
  Wald wald = plain.wald(false);
  if (wald.is_withheld()) wald.note = "without the penalty, " + wald.note;
  return wald;
}

// Removing all of the bias gives the unpenalised fit, which needs no assumption on the design. It goes first while it
// costs at most a factor of two in variance.
Wald Analysis::penalised_wald() {
  std::optional<Wald> plain;
  if (2 * (free_columns(fit_.problem()) - 1) <= sum_rows(rows_in_use(fit_.problem()))) {
    plain = wald_without_penalty();
    if (!plain->is_withheld()) return *plain;
  }
  const Independence independence(fit_.problem());
  Wald wald = independence.objection.empty()
                  ? debiased_wald(fit_, leverages())
                  : Wald(fit_.task(), "debiasing needs independent columns, but " + independence.objection);
  if (!wald.is_withheld()) {
    for (const Index j : independence.entangled)
      wald.withhold(j, "columns that are correlated with another cannot be debiased");
    return wald;
  }
  if (!plain) plain = wald_without_penalty();
  if (!plain->is_withheld()) return *plain;
  wald.add_note(plain->note);
  return wald;
}

const LikelihoodRatio& Analysis::likelihood_ratio(In tested, bool classical) {
  if (test_ && test_->classical == classical && std::ranges::equal(test_->tested, tested)) return test_->result;
  LikelihoodRatio result;
  if (!is_penalised() && wald(classical).dispersion > 0) {
    Vector factors = Vector::Ones(std::ssize(tested));
    Coefficients start = fit_.coefficients();
    for (Index j = 0; j < factors.size(); ++j) {
      const Index term = fit_.problem().design.first_stored() + j;
      if (tested[j] != 0 || held_at_zero(fit_.problem().penalty.terms[term])) factors[j] = infinity;
    }
    Task task = fit_.task().at({0, 0}).starting_from(start);
    task.penalty.factors = as_input(factors);
    Fitter null(task);
    if (is_finished(null.solve())) {
      const Wald& full = wald(classical);
      // Apart, so that gross outliers cancel before they can cost the difference its digits.
      const double clipped = null.estimator().clipped_loss() - fit_.estimator().clipped_loss();
      const double rise = null.iterate().certificate.objective - fit_.iterate().certificate.objective + clipped;
      result.statistic = 2 * std::max(rise, 0.0) / full.dispersion;
      result.df = full.rank - rank(null);
      result.p_value = chi_squared_tail(result.statistic, result.df, full.df);
    }
  }
  return test_.emplace(Test{{tested.begin(), tested.end()}, classical, result}).result;
}

}  // namespace glmamp
