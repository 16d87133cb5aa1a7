// The C calls on a fit.
#include <charconv>

#include "api/design_handle.hpp"
#include "api/fit_handle.hpp"

using namespace glmamp;
using namespace glmamp::api;

namespace {

template <class Change>
glmamp_status change(glmamp_fit* fit, std::string_view name, glmamp_fit::Outdated what, const Change& apply) {
  const glmamp_status status = guard(fit, [&] {
    fit->check_changeable();
    apply();
    if (what != glmamp_fit::Outdated::nothing) fit->outdate(what);
  });
  if (fit != nullptr) fit->was_set(name, status);
  return status;
}

}  // namespace

using Outdated = glmamp_fit::Outdated;
using Call = glmamp_fit::Call;

GLMAMP_DEFINE_NAMED_HANDLE(glmamp_fit)

glmamp_status glmamp_fit_set_design(glmamp_fit* fit, const glmamp_design* design) {
  return change(fit, __func__, Outdated::design,
                [&] { fit->inputs.storage = checked_storage(design, fit->context.ranks.has_value()); });
}

glmamp_status glmamp_fit_set_ranks(glmamp_fit* fit, int64_t rank, int64_t ranks, glmamp_sum_callback sum,
                                   void* context) {
  return change(fit, __func__, Outdated::design, [&] { fit->set_ranks(rank, ranks, sum, context); });
}

glmamp_status glmamp_fit_refuse(glmamp_fit* fit, const char* cause) {
  return change(fit, __func__, Outdated::nothing, [&] { fit->refuse(cause); });
}

glmamp_status glmamp_fit_set_response(glmamp_fit* fit, const double* values, int64_t length) {
  // Successes are part of the weights.
  const bool has_trials = fit != nullptr && fit->options.given("failures");
  return change(fit, __func__, has_trials ? Outdated::design : Outdated::problem, [&] {
    const In response = checked_array(values, length, "the response y");
    require(!response.empty() || fit->context.ranks, "the response y is empty");
    check_values("the response y", response, "(-inf, inf)");
    fit->inputs.response.assign(response.begin(), response.end());
  });
}

glmamp_status glmamp_fit_set_loss_callbacks(glmamp_fit* fit, glmamp_value_callback value, glmamp_prox_callback prox,
                                            void* context) {
  return change(fit, __func__, Outdated::problem,
                [&] { fit->inputs.loss_callbacks = checked_callbacks(value, prox, context); });
}

glmamp_status glmamp_fit_set_penalty_callbacks(glmamp_fit* fit, glmamp_value_callback value, glmamp_prox_callback prox,
                                               void* context) {
  return change(fit, __func__, Outdated::problem,
                [&] { fit->inputs.penalty_callbacks = checked_callbacks(value, prox, context); });
}

glmamp_status glmamp_fit_set_progress(glmamp_fit* fit, glmamp_progress_callback progress, void* context) {
  return change(fit, __func__, Outdated::nothing, [&] {
    fit->progress = nullptr;
    if (progress == nullptr) return;
    fit->progress = [=](Index iteration, double objective, double certificate) {
      return progress(context, iteration, objective, certificate) != 0;
    };
  });
}

glmamp_status glmamp_fit_set_interrupt(glmamp_fit* fit, glmamp_interrupt_callback interrupt, void* context) {
  return change(fit, __func__, Outdated::nothing, [&] {
    fit->context.interrupt = nullptr;
    if (interrupt != nullptr) fit->context.interrupt = [=] { return interrupt(context) != 0; };
  });
}

glmamp_status glmamp_fit_run(glmamp_fit* fit) {
  return guard(fit, [&] { fit->together(Call::run, "", [&] { fit->iterate(true); }); });
}

glmamp_status glmamp_fit_step(glmamp_fit* fit) {
  return guard(fit, [&] { fit->together(Call::step, "", [&] { fit->iterate(false); }); });
}

glmamp_status glmamp_fit_run_path(glmamp_fit* fit) {
  return guard(fit, [&] { fit->together(Call::path, "", [&] { fit->run_path(); }); });
}

glmamp_status glmamp_fit_select(glmamp_fit* fit, int64_t point) {
  return guard(fit, [&] {
    std::array<char, 24> digits{};
    std::to_chars(digits.data(), &digits.back(), point);
    fit->together(Call::select, digits.data(), [&] { fit->select(point); });
  });
}

glmamp_status glmamp_fit_cancel(glmamp_fit* fit) {
  if (fit == nullptr) return GLMAMP_INVALID_ARGUMENT;
  fit->context.cancel_requested = true;
  return GLMAMP_OK;
}

glmamp_outcome glmamp_fit_outcome(const glmamp_fit* fit) {
  return fit == nullptr ? GLMAMP_NOT_STARTED : static_cast<glmamp_outcome>(fit->outcome);
}

glmamp_status glmamp_fit_predict(glmamp_fit* fit, const glmamp_design* design, const double* offset, glmamp_scale scale,
                                 double* predictions, int64_t rows) {
  return guard(fit, [&] {
    const Coefficients& coefficients = fit->coefficients();
    const auto storage = checked_storage(design, fit->context.ranks.has_value());
    const Vector* const null_direction = fit->null_direction();
    Context context;
    context.threads = static_cast<int>(fit->options.number("threads"));
    predict(context, *storage, fit->loss(), {coefficients.intercept, as_input(coefficients.slopes)},
            null_direction != nullptr ? as_input(*null_direction) : In(), offset, scale, predictions, rows);
  });
}
