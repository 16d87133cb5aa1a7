#include "api/handle.hpp"

#include <algorithm>
#include <cstdio>

namespace glmamp::api {
namespace {

template <class Change>
glmamp_status change_option(NamedHandle* handle, const char* name, const Change& change) noexcept {
  const glmamp_status status = guard(handle, [&] {
    handle->check_changeable();
    change(handle->options, checked_text(name, "name"));
    handle->changed(name);
  });
  if (handle != nullptr) handle->was_set(name != nullptr ? name : "", status);
  return status;
}

}  // namespace

const Value& NamedHandle::fetch(std::string_view name, std::string_view wanted) {
  const Type type = find(result_table_, name, "result").type;
  const std::string_view held = type == Type::text || type == Type::vector ? type_name(type) : "number";
  require(held == wanted, "the result ", name, " has type ", held, ", not ", wanted);
  return fetched_ = result(name);
}

double NamedHandle::number(std::string_view name) { return std::get<double>(fetch(name, "number")); }

const char* NamedHandle::text(std::string_view name) { return std::get<std::string>(fetch(name, "text")).c_str(); }

const std::vector<double>& NamedHandle::vector(std::string_view name) {
  return std::get<std::vector<double>>(fetch(name, "vector"));
}

glmamp_status report_exception(Handle& handle) noexcept {
  const auto report = [&](glmamp_status status, const char* text) {
    std::snprintf(handle.message.data(), handle.message.size(), "%s", text);
    return status;
  };
  try {
    throw;
  } catch (const Reported& error) {
    return report(error.status, error.message.data());
  } catch (const InvalidArgument& error) {
    return report(GLMAMP_INVALID_ARGUMENT, error.what());
  } catch (const InvalidState& error) {
    return report(GLMAMP_INVALID_STATE, error.what());
  } catch (const CallbackFailed& error) {
    return report(GLMAMP_CALLBACK_FAILED, error.what());
  } catch (const OverMemoryCap& error) {
    return report(GLMAMP_OUT_OF_MEMORY, error.what());
  } catch (const std::bad_alloc&) {
    return report(GLMAMP_OUT_OF_MEMORY, "out of memory");
  } catch (const std::length_error&) {
    return report(GLMAMP_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(GLMAMP_INTERNAL_ERROR, error.what());
  } catch (...) {
    return report(GLMAMP_INTERNAL_ERROR, "unknown exception");
  }
}

std::string_view checked_text(const char* text, std::string_view name) { return &deref(text, name); }

In checked_array(const double* values, Index length, std::string_view name) {
  require(length >= 0, name, " has the negative length ", length);
  require(length <= std::numeric_limits<Index>::max() / Index{sizeof(double)}, name, " is too long: ", length);
  return length == 0 ? In() : In(&deref(values, name), static_cast<std::size_t>(length));
}

ConvexCallbacks checked_callbacks(glmamp_value_callback value, glmamp_prox_callback prox, void* context) {
  require((value == nullptr) == (prox == nullptr), "the value and prox callbacks must be given together");
  return {value, prox, context};
}

const char* message(const Handle* handle) noexcept {
  return handle == nullptr ? "the handle is a null pointer" : handle->message.data();
}

glmamp_status set_number(NamedHandle* handle, const char* name, double value) noexcept {
  return change_option(handle, name, [&](Options& options, std::string_view key) { options.set_number(key, value); });
}

glmamp_status set_text(NamedHandle* handle, const char* name, const char* text) noexcept {
  return change_option(handle, name,
                       [&](Options& options, std::string_view key) { options.set_text(key, checked_text(text, key)); });
}

glmamp_status set_vector(NamedHandle* handle, const char* name, const double* values, Index length) noexcept {
  return change_option(handle, name, [&](Options& options, std::string_view key) {
    if (length == 0 && handle->may_lack(key)) return options.unset(key);
    options.set_vector(key, checked_array(values, length, key));
  });
}

glmamp_status unset(NamedHandle* handle, const char* name) noexcept {
  return change_option(handle, name, [](Options& options, std::string_view key) { options.unset(key); });
}

glmamp_status get_number(NamedHandle* handle, const char* name, double* number) noexcept {
  return guard(handle, [&] { deref(number, "number") = handle->number(checked_text(name, "name")); });
}

const char* get_text(NamedHandle* handle, const char* name) noexcept {
  const char* text = nullptr;
  guard(handle, [&] { text = handle->text(checked_text(name, "name")); });
  return text;
}

glmamp_status get_length(NamedHandle* handle, const char* name, Index* length) noexcept {
  return guard(handle, [&] { deref(length, "length") = std::ssize(handle->vector(checked_text(name, "name"))); });
}

glmamp_status get_vector(NamedHandle* handle, const char* name, double* buffer, Index capacity) noexcept {
  return guard(handle, [&] {
    const std::vector<double>& values = handle->vector(checked_text(name, "name"));
    require(capacity >= std::ssize(values), name, " has length ", values.size(), ", but the buffer holds ", capacity);
    if (!values.empty()) std::ranges::copy(values, &deref(buffer, "buffer"));
  });
}

}  // namespace glmamp::api
