#include "api/table.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace glmamp::api {

const char* type_name(Type type) {
  constexpr std::array names{"number", "integer", "flag", "text", "vector"};
  return names.at(static_cast<std::size_t>(type));
}

const Entry& find(Table table, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find_if(table, [&](const Entry& entry) { return entry.name == name; });
  if (found != table.end()) return *found;
  std::string known;
  for (const Entry& entry : table) known += concat(known.empty() ? "" : ", ", entry.name);
  fail("unknown ", kind, " \"", name, "\"; the ", kind, "s are ", known);
}

}  // namespace glmamp::api
