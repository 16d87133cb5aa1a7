// What the theory's handles share, and the planning that both state evolutions offer.
#pragma once

#include "api/handle.hpp"
#include "api/theory_settings.hpp"
#include "core/context.hpp"
#include "theory/fixed_point.hpp"

namespace glmamp::api {

// How a computation ended, and its numeric results. One that is missing reads as NaN.
struct Answer {
  Outcome outcome = Outcome::not_started;
  std::string reason;
  Numbers numbers;

  double operator[](std::string_view name) const { return numbers.contains(name) ? numbers.at(name) : not_a_number; }
};

class TheoryHandle : public NamedHandle {
 public:
  using NamedHandle::NamedHandle;

  void check_changeable() const override;
  void changed(std::string_view option) override;

  // Runs `work`, during which callbacks may not change the handle. Returns false if it was cancelled.
  bool attempt(const std::function<void()>& work);
  // The same for work that replaces the answer, which a failure or a cancellation leaves without numbers.
  void compute(const std::function<void()>& work);

  Answer answer;
  ConvexCallbacks loss_callbacks, penalty_callbacks;
  Context context;

 protected:
  theory::Checkpoint checkpoint() {
    return [this] { context.checkpoint(); };
  }
  Value result(std::string_view name) override;
  void require_numbers() const;

 private:
  bool is_busy_ = false;
};

class PlanningHandle : public TheoryHandle {
 public:
  PlanningHandle(Table option_table, Table result_table)
      : TheoryHandle(option_table, result_table), option_table_(option_table), result_table_(result_table) {}

  void changed(std::string_view option) override;

  void run();
  void run_curve(std::string_view option, In values);
  void get_curve(std::string_view name, double* buffer, Index capacity) const;
  void minimize(std::string_view option, std::string_view name);
  void reach(std::string_view name, double target);

 protected:
  // The fixed point under `settings`. `guess` is empty or from settings nearby, and becomes this fixed point.
  virtual Answer solve(const Options& settings, std::vector<double>& guess) = 0;
  // A value at which the option matters. Throws if it never does.
  virtual double typical(std::string_view option) = 0;

  static theory::Effort effort(const Options& settings);
  static Answer ending(const theory::FixedPoint& found);
  // Adds the settings that are also results.
  static Answer with_settings(Answer answer, const Options& settings);

 private:
  void require_numeric_result(std::string_view name) const;
  double minimize_over(Options& settings, std::span<const std::string_view> free, std::string_view name,
                       std::vector<double>& guess, std::vector<double>& best_values, int reach);

  Table option_table_, result_table_;
  std::vector<Answer> curve_;
};

glmamp_status set_interrupt(TheoryHandle* handle, glmamp_interrupt_callback interrupt, void* context) noexcept;
glmamp_status set_callbacks(TheoryHandle* handle, ConvexCallbacks TheoryHandle::* which, glmamp_value_callback value,
                            glmamp_prox_callback prox, void* context) noexcept;
glmamp_outcome outcome(const TheoryHandle* handle) noexcept;

}  // namespace glmamp::api

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type's name
#define GLMAMP_DEFINE_THEORY_HANDLE(type)                                                                       \
  GLMAMP_DEFINE_NAMED_HANDLE(type)                                                                              \
  glmamp_status type##_set_interrupt(type* handle, glmamp_interrupt_callback interrupt, void* context) {        \
    return glmamp::api::set_interrupt(handle, interrupt, context);                                              \
  }                                                                                                             \
  glmamp_status type##_set_loss_callbacks(type* handle, glmamp_value_callback value, glmamp_prox_callback prox, \
                                          void* context) {                                                      \
    return glmamp::api::set_callbacks(handle, &type::loss_callbacks, value, prox, context);                     \
  }                                                                                                             \
  glmamp_status type##_run(type* handle) {                                                                      \
    return glmamp::api::guard(handle, [&] { handle->run(); });                                                  \
  }                                                                                                             \
  glmamp_outcome type##_outcome(const type* handle) { return glmamp::api::outcome(handle); }

#define GLMAMP_DEFINE_PLANNING_HANDLE(type)                                                                            \
  GLMAMP_DEFINE_THEORY_HANDLE(type)                                                                                    \
  glmamp_status type##_step(type* handle) {                                                                            \
    return glmamp::api::guard(handle, [&] { handle->step(); });                                                        \
  }                                                                                                                    \
  glmamp_status type##_run_curve(type* handle, const char* option, const double* values, int64_t length) {             \
    using namespace glmamp::api;                                                                                       \
    return guard(handle,                                                                                               \
                 [&] { handle->run_curve(checked_text(option, "option"), checked_array(values, length, "values")); }); \
  }                                                                                                                    \
  glmamp_status type##_get_curve(type* handle, const char* name, double* buffer, int64_t capacity) {                   \
    using namespace glmamp::api;                                                                                       \
    return guard(handle, [&] { handle->get_curve(checked_text(name, "name"), buffer, capacity); });                    \
  }                                                                                                                    \
  glmamp_status type##_minimize(type* handle, const char* option, const char* result) {                                \
    using namespace glmamp::api;                                                                                       \
    return guard(handle, [&] { handle->minimize(checked_text(option, "option"), checked_text(result, "result")); });   \
  }                                                                                                                    \
  glmamp_status type##_reach(type* handle, const char* result, double target) {                                        \
    using namespace glmamp::api;                                                                                       \
    return guard(handle, [&] { handle->reach(checked_text(result, "result"), target); });                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
