// The calls that take no handle.
#include <array>

#include "api/handle.hpp"
#include "api/tables.hpp"
#include "glmamp.h"

const char* glmamp_version() { return GLMAMP_VERSION; }

const char* glmamp_outcome_name(glmamp_outcome outcome) {
  constexpr std::array names{"not started", "running",  "converged", "iteration limit",
                             "stalled",     "diverged", "cancelled", "no finite solution"};
  const auto index = static_cast<std::size_t>(glmamp::api::code_of(outcome));
  return index < names.size() ? names[index] : "unknown";
}

const char* glmamp_table_entry(const char* table, int64_t row, const char* field) {
  using namespace glmamp::api;
  if (table == nullptr || field == nullptr || row < 0) return nullptr;
  for (const NamedTable& named : all_tables) {
    if (named.name != table || row >= std::ssize(*named.table)) continue;
    const Entry& entry = (*named.table)[row];
    const std::string_view wanted = field;
    if (wanted == "name") return entry.name;
    if (wanted == "type") return type_name(entry.type);
    if (wanted == "range") return entry.range;
    if (wanted == "default") return entry.fallback;
    if (wanted == "description") return entry.description;
  }
  return nullptr;
}
