// What all handles share: the message, the guard that turns exceptions into statuses, and access by name.
#pragma once

#include <array>
#include <cfenv>
#include <cstring>
#include <functional>
#include <new>

#include "api/options.hpp"
#include "core/error.hpp"
#include "core/ranks.hpp"
#include "glmamp.h"
#include "model/callbacks.hpp"

namespace glmamp::api {

struct Handle {
  // A fixed buffer, so that reporting a failed allocation allocates nothing.
  std::array<char, 1024> message{};
};

// A failure that has its status and message already.
struct Reported {
  glmamp_status status;
  decltype(Handle::message) message;
};

// A handle with options and results.
class NamedHandle : public Handle {
 public:
  NamedHandle(Table option_table, Table result_table) : options(option_table), result_table_(result_table) {}
  virtual ~NamedHandle() = default;

  // Called before an option changes, to refuse it, and after, to drop what it outdates.
  virtual void check_changeable() const {}
  virtual void changed(std::string_view option) = 0;
  // Called after every attempt.
  virtual void was_set(std::string_view /*what*/, glmamp_status /*status*/) noexcept {}
  // Whether an empty vector unsets the option, rather than being refused.
  virtual bool may_lack(std::string_view /*option*/) const { return false; }

  double number(std::string_view name);
  const char* text(std::string_view name);
  const std::vector<double>& vector(std::string_view name);

  Options options;

 private:
  // The name is one of the result table's.
  virtual Value result(std::string_view name) = 0;
  const Value& fetch(std::string_view name, std::string_view wanted);

  Table result_table_;
  Value fetched_;
};

// Records the exception in flight as the handle's message.
glmamp_status report_exception(Handle& handle) noexcept;

// The library computes with infinities and NaN. A host that traps them, as Fortran programs often do, must not see it,
// and its rounding mode or flushing of tiny numbers must not change the results.
class QuietArithmetic {
 public:
  QuietArithmetic() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~QuietArithmetic() { std::fesetenv(&saved_); }
  QuietArithmetic(const QuietArithmetic&) = delete;
  QuietArithmetic& operator=(const QuietArithmetic&) = delete;

 private:
  std::fenv_t saved_;
};

template <class Body>
glmamp_status guard(Handle* handle, const Body& body) noexcept {
  if (handle == nullptr) return GLMAMP_INVALID_ARGUMENT;
  const QuietArithmetic quiet;
  const RankScope alone(nullptr);  // the call may come from a callback of a fit on spread rows
  try {
    body();
    handle->message[0] = '\0';
    return GLMAMP_OK;
  } catch (...) {
    return report_exception(*handle);
  }
}

template <class T>
T* create() noexcept {
  try {
    return new T();
  } catch (...) {
    return nullptr;
  }
}

// The caller's pointers, checked.
template <class T>
T& deref(T* pointer, std::string_view name) {
  require(pointer != nullptr, name, " is a null pointer");
  return *pointer;
}
// C allows any int in an enum. C++ does not, so the value must not be read as one.
template <class Enum>
int code_of(const Enum& given) {
  int code = 0;
  static_assert(sizeof given == sizeof code);
  std::memcpy(&code, &given, sizeof code);
  return code;
}
std::string_view checked_text(const char* text, std::string_view name);
In checked_array(const double* values, Index length, std::string_view name);
ConvexCallbacks checked_callbacks(glmamp_value_callback value, glmamp_prox_callback prox, void* context);

const char* message(const Handle* handle) noexcept;
glmamp_status set_number(NamedHandle* handle, const char* name, double value) noexcept;
glmamp_status set_text(NamedHandle* handle, const char* name, const char* text) noexcept;
glmamp_status set_vector(NamedHandle* handle, const char* name, const double* values, Index length) noexcept;
glmamp_status unset(NamedHandle* handle, const char* name) noexcept;
glmamp_status get_number(NamedHandle* handle, const char* name, double* number) noexcept;
const char* get_text(NamedHandle* handle, const char* name) noexcept;
glmamp_status get_length(NamedHandle* handle, const char* name, Index* length) noexcept;
glmamp_status get_vector(NamedHandle* handle, const char* name, double* buffer, Index capacity) noexcept;

}  // namespace glmamp::api

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type's name
#define GLMAMP_DEFINE_HANDLE(type)                              \
  type* type##_create() { return glmamp::api::create<type>(); } \
  void type##_destroy(type* handle) { delete handle; }          \
  const char* type##_message(const type* handle) { return glmamp::api::message(handle); }

#define GLMAMP_DEFINE_NAMED_HANDLE(type)                                                                      \
  GLMAMP_DEFINE_HANDLE(type)                                                                                  \
  glmamp_status type##_set_number(type* handle, const char* name, double value) {                             \
    return glmamp::api::set_number(handle, name, value);                                                      \
  }                                                                                                           \
  glmamp_status type##_set_text(type* handle, const char* name, const char* text) {                           \
    return glmamp::api::set_text(handle, name, text);                                                         \
  }                                                                                                           \
  glmamp_status type##_set_vector(type* handle, const char* name, const double* values, int64_t length) {     \
    return glmamp::api::set_vector(handle, name, values, length);                                             \
  }                                                                                                           \
  glmamp_status type##_unset(type* handle, const char* name) { return glmamp::api::unset(handle, name); }     \
  glmamp_status type##_get_number(type* handle, const char* name, double* number) {                           \
    return glmamp::api::get_number(handle, name, number);                                                     \
  }                                                                                                           \
  const char* type##_get_text(type* handle, const char* name) { return glmamp::api::get_text(handle, name); } \
  glmamp_status type##_get_length(type* handle, const char* name, int64_t* length) {                          \
    return glmamp::api::get_length(handle, name, length);                                                     \
  }                                                                                                           \
  glmamp_status type##_get_vector(type* handle, const char* name, double* buffer, int64_t capacity) {         \
    return glmamp::api::get_vector(handle, name, buffer, capacity);                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)
