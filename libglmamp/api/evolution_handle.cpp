#include <algorithm>
#include <array>
#include <utility>

#include "api/design_handle.hpp"
#include "api/evolution_handles.hpp"
#include "design/spectrum.hpp"
#include "theory/boundaries.hpp"
#include "theory/expectation.hpp"

using namespace glmamp;
using namespace glmamp::api;

void glmamp_evolution::set_up(const Options& settings) {
  evolution_.emplace(read_problem(settings, read_ratio(settings), loss_callbacks, penalty_callbacks), checkpoint());
}

Answer glmamp_evolution::describe(Answer described, const Options& settings) const {
  described.numbers.insert({{"l1", settings.number("l1")}, {"l2", settings.number("l2")}});
  if (described.reason.empty()) {
    const theory::State& s = state_;
    described.numbers.merge(numbers_of(s.observables));
    // clang-format off
    described.numbers.insert({{"chi_x", s.chi_x}, {"chi_z", s.chi_z},
                              {"Q1x", s.x1.Q}, {"m1x", s.x1.m}, {"chi1x", s.x1.chi},
                              {"Q2x", s.x2.Q}, {"m2x", s.x2.m}, {"chi2x", s.x2.chi},
                              {"Q1z", s.z1.Q}, {"m1z", s.z1.m}, {"chi1z", s.z1.chi},
                              {"Q2z", s.z2.Q}, {"m2z", s.z2.m}, {"chi2z", s.z2.chi}});
    // clang-format on
    if (described.outcome == Outcome::converged) described.numbers["free_energy"] = s.observables.objective;
  }
  return with_settings(std::move(described), settings);
}

Answer glmamp_evolution::solve(const Options& settings, std::vector<double>& guess) {
  set_up(settings);
  const std::vector<double> nearby = std::exchange(guess, {});
  const std::string_view obstacle = evolution_->obstacle_to_fixed_point();
  if (!obstacle.empty()) return describe({Outcome::no_finite_solution, std::string(obstacle), {}}, settings);
  const theory::FixedPoint found = evolution_->find_fixed_point(nearby, effort(settings));
  if (found.outcome == Outcome::converged) state_ = evolution_->state_at(guess = found.u);
  return describe(ending(found), settings);
}

void glmamp_evolution::step() {
  const double done = answer.outcome == Outcome::running ? answer["iterations"] : 0;
  compute([&] {
    if (done == 0) {
      set_up(options);
      constexpr std::array<double, 6> plain{1, 0, 1, 1, 0, 1};
      const In start = options.given("start") ? options.vector("start") : plain;
      require(start.size() == 6 && start[0] > 0 && start[2] >= 0 && start[3] > 0 && start[5] >= 0,
              "start must hold Q1x > 0, m1x, chi1x >= 0, Q2z > 0, m2z and chi2z >= 0");
      state_.next_x1 = {start[0], start[1], start[2]};
      state_.next_z2 = {start[3], start[4], start[5]};
    }
    Answer next{
        Outcome::no_finite_solution, std::string(evolution_->obstacle_to_iterates()), {{"iterations", done + 1}}};
    if (next.reason.empty()) {
      state_ = evolution_->sweep(state_.next_x1, state_.next_z2, true);
      const bool is_finite = std::isfinite(state_.observables.x.mse() + state_.observables.z.mse());
      next.outcome = is_finite ? Outcome::running : Outcome::diverged;
      next.reason = is_finite ? "" : "the trajectory has left the range of floating point";
    }
    answer = describe(std::move(next), options);
  });
}

double glmamp_evolution::typical(std::string_view option) {
  if (option == "threshold") {
    require(!loss_callbacks && (options.text("loss") == "huber" || options.text("loss") == "logcosh"),
            "only the huber and logcosh losses have a threshold");
  } else {
    require(!penalty_callbacks, "penalty callbacks take the place of ", option);
  }
  set_up(options);
  if (option == "threshold") return evolution_->typical_response();
  return option == "l1" ? evolution_->typical_l1() : evolution_->typical_l2();
}

double glmamp_evolution::expect(std::string_view over, glmamp_value_callback function, void* function_context) {
  require(over == "coefficients" || over == "predictors", "over is \"", over,
          "\", but must be coefficients or predictors");
  require(function != nullptr, "function is a null pointer");
  require_numbers();
  const auto call = [&](In truth, In estimate, Out value) {
    context.checkpoint();
    std::ranges::fill(value, not_a_number);
    const int code = function(function_context, std::ssize(truth), truth.data(), estimate.data(), value.data());
    require<CallbackFailed>(code == 0, "the function failed with code ", code);
    for (std::size_t k = 0; k < value.size(); ++k) {
      require<CallbackFailed>(std::isfinite(value[k]), "the function returned ", value[k], " at the truth ", truth[k],
                              " and the estimate ", estimate[k]);
    }
  };
  double mean = not_a_number;
  const auto average = over == "predictors" ? theory::expect_over_predictors : theory::expect_over_coefficients;
  require<CallbackFailed>(attempt([&] { mean = average(*evolution_, state_, call); }),
                          "the interrupt callback stopped it");
  return mean;
}

GLMAMP_DEFINE_PLANNING_HANDLE(glmamp_evolution)

glmamp_status glmamp_evolution_set_penalty_callbacks(glmamp_evolution* evolution, glmamp_value_callback value,
                                                     glmamp_prox_callback prox, void* context) {
  return set_callbacks(evolution, &TheoryHandle::penalty_callbacks, value, prox, context);
}

glmamp_status glmamp_evolution_set_design(glmamp_evolution* evolution, const glmamp_design* design) {
  return guard(evolution, [&] {
    const std::shared_ptr<const Storage> storage = checked_storage(design);
    require(storage->columns > 0, "the design has no columns");
    std::vector<double> values;
    require<CallbackFailed>(evolution->attempt([&] { values = squared_singular_values(evolution->context, storage); }),
                            "the interrupt callback stopped it");
    // What is below the rounding error of the largest is a loss of rank.
    const double noise = epsilon * std::ssize(values) * std::ranges::max(values);
    std::ranges::replace_if(values, [&](double value) { return value <= noise; }, 0.0);
    Options settings = evolution->options;
    settings.set_vector("eigenvalues", values);
    settings.set_text("spectrum", "empirical");
    settings.set_number("ratio", static_cast<double>(storage->rows) / storage->columns);
    settings.set_number("columns", storage->columns);
    settings.unset("spectrum_scale");
    settings.unset("normalize");
    evolution->options = std::move(settings);
    evolution->changed("");
  });
}

glmamp_status glmamp_evolution_expect(glmamp_evolution* evolution, const char* over, glmamp_value_callback function,
                                      void* context, double* number) {
  return guard(evolution, [&] {
    double& mean = deref(number, "number");
    mean = evolution->expect(checked_text(over, "over"), function, context);
  });
}

glmamp_status glmamp_evolution_separation_ratio(glmamp_evolution* evolution, double signal_variance, double* ratio) {
  return guard(evolution, [&] {
    require(signal_variance >= 0 && signal_variance <= 1e60, "signal_variance is ", signal_variance,
            ", but must lie in [0, 1e60]");
    const theory::Teacher teacher = read_teacher(evolution->options);
    require(teacher.kind != theory::Teacher::Kind::linear, "separation needs the sign, logistic or poisson teacher");
    deref(ratio, "ratio") = theory::separation_ratio(teacher, signal_variance);
  });
}

glmamp_status glmamp_evolution_recovery_ratio(glmamp_evolution* evolution, double density, double* ratio) {
  return guard(evolution, [&] {
    require(density >= 0 && density <= 1, "density is ", density, ", but must lie in [0, 1]");
    const bool knows_sign = evolution->options.number("lower") == 0 || evolution->options.number("upper") == 0;
    deref(ratio, "ratio") = theory::recovery_ratio(density, knows_sign);
  });
}
