// The C interface with exceptions and destructors, to keep the tests short.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "glmamp.h"

namespace support {

using Numbers = std::vector<double>;

struct Failure : std::runtime_error {
  Failure(glmamp_status status, const char* message) : std::runtime_error(message), status(status) {}
  glmamp_status status;
};

// A design handle, together with whatever owns its arrays.
class Design {
 public:
  Design() = default;
  // Copies a column-major matrix.
  Design(int64_t rows, int64_t columns, std::span<const double> entries) {
    check(glmamp_design_set_dense(get(), rows, columns, GLMAMP_COLUMN_MAJOR,
                                  keep(Numbers(entries.begin(), entries.end())).data(), 0));
  }
  Design(int64_t rows, int64_t columns, std::initializer_list<double> entries)
      : Design(rows, columns, std::span(entries)) {}

  glmamp_design* get() const { return handle_.get(); }
  void check(glmamp_status status) const {
    if (status != GLMAMP_OK) throw Failure(status, glmamp_design_message(get()));
  }
  template <class T>
  T& keep(T value) {
    auto owner = std::make_shared<T>(std::move(value));
    owners_.push_back(owner);
    return *owner;
  }

 private:
  std::shared_ptr<glmamp_design> handle_{glmamp_design_create(), glmamp_design_destroy};
  std::vector<std::shared_ptr<void>> owners_;
};

// Copies share the handle.
class Fit {
 public:
  Fit() = default;
  Fit(Design design, const Numbers& y) { give(std::move(design)).respond(y); }

  glmamp_fit* get() const { return handle_.get(); }
  Fit& check(glmamp_status status) {
    if (status != GLMAMP_OK) throw Failure(status, glmamp_fit_message(get()));
    return *this;
  }

  Fit& give(Design design) {
    design_ = std::move(design);
    return check(glmamp_fit_set_design(get(), design_.get()));
  }
  Fit& respond(const Numbers& y) { return check(glmamp_fit_set_response(get(), y.data(), std::ssize(y))); }
  Fit& set(const char* name, double value) { return check(glmamp_fit_set_number(get(), name, value)); }
  Fit& set(const char* name, int value) { return set(name, static_cast<double>(value)); }
  Fit& set(const char* name, const char* text) { return check(glmamp_fit_set_text(get(), name, text)); }
  Fit& set(const char* name, const Numbers& values) {
    return check(glmamp_fit_set_vector(get(), name, values.data(), std::ssize(values)));
  }
  Fit& unset(const char* name) { return check(glmamp_fit_unset(get(), name)); }
  Fit& run() { return check(glmamp_fit_run(get())); }
  Fit& step() { return check(glmamp_fit_step(get())); }

  glmamp_outcome outcome() const { return glmamp_fit_outcome(get()); }
  double number(const char* name) {
    double value = 0;
    check(glmamp_fit_get_number(get(), name, &value));
    return value;
  }
  std::string text(const char* name) {
    const char* value = glmamp_fit_get_text(get(), name);
    if (value == nullptr) throw Failure(GLMAMP_INVALID_ARGUMENT, glmamp_fit_message(get()));
    return value;
  }
  Numbers vector(const char* name) {
    int64_t length = 0;
    check(glmamp_fit_get_length(get(), name, &length));
    Numbers values(length);
    check(glmamp_fit_get_vector(get(), name, values.data(), length));
    return values;
  }
  // The intercept, then the coefficients.
  Numbers estimates() {
    Numbers values = vector("coefficients");
    values.insert(values.begin(), number("intercept"));
    return values;
  }

 private:
  Design design_;
  std::shared_ptr<glmamp_fit> handle_{glmamp_fit_create(), glmamp_fit_destroy};
};

}  // namespace support
