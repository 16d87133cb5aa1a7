// Every table, by the name that glmamp_table_entry knows it under.
#pragma once

#include "api/table.hpp"

namespace glmamp::api {

extern const Table fit_options;
extern const Table fit_results;

struct NamedTable {
  std::string_view name;
  const Table* table;
};

inline constexpr NamedTable all_tables[] = {
    {"fit_options", &fit_options},
    {"fit_results", &fit_results},
};

}  // namespace glmamp::api
