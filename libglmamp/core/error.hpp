// The exceptions that the C boundary turns into statuses.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace glmamp {

struct InvalidArgument : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct InvalidState : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct OverMemoryCap : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct CallbackFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  text.exceptions(std::ios::badbit);  // or a failed allocation would only shorten the text
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

template <class Error = InvalidArgument, class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

template <class Error = InvalidArgument, class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) [[unlikely]] {
    fail<Error>(parts...);
  }
}

}  // namespace glmamp
