// The tables that name each handle's options and results. They drive validation, the bindings and the docs.
#pragma once

#include <span>
#include <string_view>

namespace glmamp::api {

enum class Type { number, integer, flag, text, vector };

struct Entry {
  const char* name;
  Type type;
  const char* range;     // an interval such as "(0, inf)", which for a vector holds of each element, or "a|b|c"
  const char* fallback;  // the default; empty when there is none
  const char* description;
};

using Table = std::span<const Entry>;

const char* type_name(Type type);

// For an option or a choice that another library names so; otherwise empty.
std::string_view our_spelling(std::string_view name);

// `kind` ("option" or "result") words the error for an unknown name.
const Entry& find(Table table, std::string_view name, std::string_view kind);

}  // namespace glmamp::api
