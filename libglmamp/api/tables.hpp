// Every table, by the name that glmamp_table_entry knows it under.
#pragma once

#include "api/table.hpp"

namespace glmamp::api {

extern const Table fit_options;
extern const Table fit_results;
extern const Table evolution_options;
extern const Table evolution_results;
extern const Table robust_evolution_options;
extern const Table robust_evolution_results;
extern const Table simulation_options;
extern const Table simulation_results;

struct NamedTable {
  std::string_view name;
  const Table* table;
};

inline constexpr NamedTable all_tables[] = {
    {"fit_options", &fit_options},
    {"fit_results", &fit_results},
    {"evolution_options", &evolution_options},
    {"evolution_results", &evolution_results},
    {"robust_evolution_options", &robust_evolution_options},
    {"robust_evolution_results", &robust_evolution_results},
    {"simulation_options", &simulation_options},
    {"simulation_results", &simulation_results},
};

}  // namespace glmamp::api
