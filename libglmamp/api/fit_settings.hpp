// Reads a fit's options into the solvers' settings, and checks what no single option can: lengths and combinations.
#pragma once

#include "api/observations.hpp"
#include "design/storage.hpp"
#include "infer/risk/tuning.hpp"

namespace glmamp::api {

// The options with a value for each row.
inline constexpr std::array per_row_options{"weights", "failures", "offset", "folds"};
inline bool is_per_row(std::string_view option) { return std::ranges::count(per_row_options, option) > 0; }

// All that the caller has set on a fit.
struct FitInputs {
  const Options& options;
  std::shared_ptr<const Storage> storage = {};
  std::vector<double> response = {};
  ConvexCallbacks loss_callbacks = {}, penalty_callbacks = {};
  // As of the last `configure`:
  Observations observations = {};
  double total_weight = 0;  // of all rows

  // Only a path can do without lambda beside alpha.
  void check(bool path) const;
  void configure(Context& context);

  ColumnSettings columns(bool path) const;
  LossSettings loss() const;
  PenaltySettings penalty() const;
  SolverSettings solver() const;
  Task task(Context& context, bool path) const;
  Validation validation() const;

  // Whether the path's penalties are in glmnet's spelling.
  bool path_has_lambda() const;
  Penalties penalties(double alpha) const;
  Measure measure() const;
  PathSettings path() const;
};

}  // namespace glmamp::api
