// The theory's C handles with exceptions and destructors, to keep the tests short.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <variant>

#include "support/fit.hpp"

namespace support {

struct Setting : std::variant<double, std::string, Numbers> {
  Setting(double value) : variant(value) {}
  Setting(int value) : variant(static_cast<double>(value)) {}
  Setting(const char* text) : variant(std::string(text)) {}
  Setting(const std::string& text) : variant(text) {}
  Setting(const Numbers& values) : variant(values) {}
};
using Settings = std::map<std::string, Setting>;

// Without the parameters that the loss does not have.
inline Settings relevant(Settings settings) {
  const auto& loss = std::get<std::string>(settings.at("loss"));
  if (loss != "quantile") settings.erase("tau");
  if (loss != "huber" && loss != "logcosh") settings.erase("threshold");
  return settings;
}

// The calls that all three handles have.
template <class Handle>
struct Calls {
  Handle* (*create)();
  void (*destroy)(Handle*);
  const char* (*message)(const Handle*);
  glmamp_status (*set_number)(Handle*, const char*, double);
  glmamp_status (*set_text)(Handle*, const char*, const char*);
  glmamp_status (*set_vector)(Handle*, const char*, const double*, int64_t);
  glmamp_status (*run)(Handle*);
  glmamp_outcome (*outcome)(const Handle*);
  glmamp_status (*get_number)(Handle*, const char*, double*);
  const char* (*get_text)(Handle*, const char*);
  glmamp_status (*get_length)(Handle*, const char*, int64_t*);
  glmamp_status (*get_vector)(Handle*, const char*, double*, int64_t);
};

#define GLMAMP_CALLS(type)                                                                                            \
  Calls<type> {                                                                                                       \
    type##_create, type##_destroy, type##_message, type##_set_number, type##_set_text, type##_set_vector, type##_run, \
        type##_outcome, type##_get_number, type##_get_text, type##_get_length, type##_get_vector                      \
  }

// Copies share the handle.
template <class Handle, const Calls<Handle>& calls>
class Theory {
 public:
  explicit Theory(const Settings& settings = {}) { set(settings); }

  Handle* get() const { return handle_.get(); }
  template <class Function, class... Arguments>
  Theory& call(Function function, Arguments... arguments) {
    const glmamp_status status = function(get(), arguments...);
    if (status != GLMAMP_OK) throw Failure(status, calls.message(get()));
    return *this;
  }

  Theory& set(const Settings& settings) {
    for (const auto& [name, value] : settings) {
      if (const auto* number = std::get_if<double>(&value)) call(calls.set_number, name.c_str(), *number);
      if (const auto* text = std::get_if<std::string>(&value)) call(calls.set_text, name.c_str(), text->c_str());
      if (const auto* list = std::get_if<Numbers>(&value))
        call(calls.set_vector, name.c_str(), list->data(), std::ssize(*list));
    }
    return *this;
  }
  Theory& run() { return call(calls.run); }

  glmamp_outcome outcome() const { return calls.outcome(get()); }
  std::string reason() const { return calls.get_text(get(), "reason"); }
  double operator[](const std::string& name) {
    double value = 0;
    call(calls.get_number, name.c_str(), &value);
    return value;
  }
  Numbers vector(const char* name) {
    int64_t length = 0;
    call(calls.get_length, name, &length);
    Numbers values(length);
    call(calls.get_vector, name, values.data(), length);
    return values;
  }

 private:
  std::shared_ptr<Handle> handle_{calls.create(), calls.destroy};
};

inline constexpr auto evolution_calls = GLMAMP_CALLS(glmamp_evolution);
inline constexpr auto robust_calls = GLMAMP_CALLS(glmamp_robust_evolution);
inline constexpr auto simulation_calls = GLMAMP_CALLS(glmamp_simulation);

using Evolution = Theory<glmamp_evolution, evolution_calls>;
using Robust = Theory<glmamp_robust_evolution, robust_calls>;
using Simulation = Theory<glmamp_simulation, simulation_calls>;

inline Settings with(Settings settings, Settings changes) {
  changes.merge(settings);
  return changes;
}

inline testing::AssertionResult close(double actual, double expected, double relative = 1e-8) {
  if (actual == expected || std::abs(actual - expected) <= relative * std::abs(expected) + 1e-14) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << testing::PrintToString(actual) << " is not " << expected << ": off by "
                                     << actual - expected;
}

inline double normal_density(double t) { return std::exp(-t * t / 2) / std::sqrt(2 * M_PI); }
inline double normal_cdf(double t) { return std::erfc(-t / std::sqrt(2.0)) / 2; }

// A function of a label and a point, as a value callback.
using Pair = std::function<double(double, double)>;
inline int call_pair(void* context, int64_t count, const double* label, const double* point, double* value) {
  for (int64_t k = 0; k < count; ++k) value[k] = (*static_cast<Pair*>(context))(label[k], point[k]);
  return 0;
}

}  // namespace support
