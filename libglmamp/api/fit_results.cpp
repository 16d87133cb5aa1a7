// A fit's results by name.
#include "api/fit_handle.hpp"
#include "api/tables.hpp"
#include "infer/aliasing.hpp"

using namespace glmamp;

namespace {

std::vector<double> as_list(const Vector& values) { return {values.begin(), values.end()}; }

using Reader = api::Value (*)(Analysis&, const api::FitInputs&);

const HeldOut& held_out(Analysis& analysis, const api::FitInputs& in) { return analysis.held_out(in.validation()); }

bool is_classical(const api::FitInputs& in) { return in.options.text("inference") == "classical"; }

const Wald& wald(Analysis& analysis, const api::FitInputs& in) { return analysis.wald(is_classical(in)); }

const LikelihoodRatio& ratio(Analysis& analysis, const api::FitInputs& in) {
  const In tested = in.options.vector("tested");
  require<InvalidState>(!tested.empty(), "the likelihood-ratio test needs the option tested");
  require(std::ssize(tested) == in.storage->columns, "tested has length ", tested.size(), ", but the design has ",
          in.storage->columns, " columns");
  return analysis.likelihood_ratio(tested, is_classical(in));
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a name and an expression to return
#define GLMAMP_READER(name, value) \
  {name, [](Analysis& a, [[maybe_unused]] const api::FitInputs& in) -> api::Value { return value; }}

constexpr std::pair<std::string_view, Reader> readers[] = {
    GLMAMP_READER("loo", held_out(a, in).risk.loss.value),
    GLMAMP_READER("loo_se", held_out(a, in).risk.loss.error),
    GLMAMP_READER("loo_misclassification", held_out(a, in).risk.misclassification.value),
    GLMAMP_READER("loo_predictions", as_list(held_out(a, in).predictors)),
    GLMAMP_READER("loo_method", held_out(a, in).method),
    GLMAMP_READER("loo_note", held_out(a, in).note),
    GLMAMP_READER("estimates", as_list(wald(a, in).estimates)),
    GLMAMP_READER("standard_errors", as_list(wald(a, in).errors)),
    GLMAMP_READER("statistics", as_list(wald(a, in).statistics)),
    GLMAMP_READER("p_values", as_list(wald(a, in).p_values())),
    GLMAMP_READER("interval_lower", as_list(wald(a, in).interval_ends(in.options.number("level"), -1))),
    GLMAMP_READER("interval_upper", as_list(wald(a, in).interval_ends(in.options.number("level"), 1))),
    GLMAMP_READER("inference_note", wald(a, in).note),
    GLMAMP_READER("reference_df", wald(a, in).df),
    GLMAMP_READER("inflation", wald(a, in).inflation),
    GLMAMP_READER("lr_statistic", ratio(a, in).statistic),
    GLMAMP_READER("lr_df", ratio(a, in).df),
    GLMAMP_READER("lr_p_value", ratio(a, in).p_value),
    GLMAMP_READER("degrees_of_freedom", a.effective().df),
    GLMAMP_READER("b", a.effective().step()),
    GLMAMP_READER("effective_noise", a.effective().noise()),
    GLMAMP_READER("extra_variance", a.effective().extra_variance()),
    GLMAMP_READER("outliers", as_list(a.outliers())),
};

// Null for a name that is not the analysis's.
Reader find_reader(std::string_view name) {
  const auto* found = std::ranges::find(readers, name, &std::pair<std::string_view, Reader>::first);
  return found == std::end(readers) ? nullptr : found->second;
}

}  // namespace

Analysis& glmamp_fit::analysis() {
  if (analysis_) return *analysis_;
  estimator_->free_matrices();  // the analysis needs the room
  Task fitted_task = task();
  fitted_task.loss.scale = estimator_->scale();
  return analysis_.emplace(fitted_task.starting_from(*coefficients_),
                           selected_ != nullptr ? selected_->outcome : outcome);
}

void glmamp_fit::compute(std::string_view name, const std::function<void()>& work) {
  require<InvalidState>(!running_, "the result ", name, " cannot be computed from the fit's own callbacks");
  inputs.check(selected_ != nullptr);
  inputs.configure(context);
  const Running running(*this);
  try {
    work();
  } catch (const Cancelled&) {
    fail<InvalidState>("the computation of the result ", name, " was cancelled");
  }
}

api::Value glmamp_fit::analysis_result(std::string_view name) {
  api::Value value;
  const auto read = [&] {
    // Robust AMP has a b of its own.
    if (const std::optional<Vector> own = fitted().inspect(name)) {
      value = (*own)[0];
    } else {
      compute(name, [&] { value = find_reader(name)(analysis(), inputs); });
    }
  };
  together(Call::result, name, std::cref(read));  // a copy could fail to allocate, on one rank alone
  return value;
}

void glmamp_fit::find_null_direction() {
  const Estimator& estimator = fitted();
  if (null_direction_) return;
  compute("null_direction", [&] { null_direction_ = glmamp::null_direction(estimator, task().penalty); });
}

const Vector* glmamp_fit::null_direction() {
  if (!running_ && !context.ranks && outcome != Outcome::cancelled) find_null_direction();
  return null_direction_ ? &*null_direction_ : nullptr;
}

api::Value glmamp_fit::result(std::string_view name) {
  if (name == "outcome") return glmamp_outcome_name(static_cast<glmamp_outcome>(outcome));
  if (name == "iterations") return outdated_ == Outdated::nothing ? static_cast<double>(objectives_.size()) : 0;
  if (name.starts_with("path_")) return path_result(name);
  if (find_reader(name) != nullptr) return analysis_result(name);
  if (name == "null_direction") {
    together(Call::result, name, [this] { find_null_direction(); });
    return as_list(*null_direction_);
  }
  const Estimator& estimator = fitted();
  const Certificate certificate = selected_ != nullptr ? selected_->certificate : estimator.certificate();
  if (name == "coefficients") return as_list(coefficients_->slopes);
  if (name == "intercept") return coefficients_->intercept;
  if (name == "linear_predictor") return as_list(estimator.linear_predictor());
  if (name == "fitted")
    return as_list(estimator.linear_predictor().unaryExpr([&](double z) { return loss().response(z); }));
  if (name == "objective") return certificate.objective;
  if (name == "gap") return certificate.gap;
  if (name == "kkt") return certificate.kkt;
  if (name == "certificate") return certificate.summary();
  if (name == "methods") return estimator.solver().methods_run();
  if (name == "objective_history") return objectives_;
  if (name == "certificate_history") return certificates_;
  if (name == "l1") return task().penalty.l1;
  if (name == "l2") return task().penalty.l2;
  if (name == "scale") return estimator.scale();
  if (name == "weight_type") return inputs.observations.weight_type;
  if (name == "classes") return estimator.response().classes;

  if (const std::optional<Vector> own = estimator.inspect(name)) {
    if (api::find(api::fit_results, name, "result").type == api::Type::vector) return as_list(*own);
    return (*own)[0];
  }

  fail<InvalidState>("the result ", name, " needs an iteration of the solver ",
                     name == "adjusted_residuals" ? "amp" : "mlvamp");
}
