// Reads a fit's options into the solvers' settings, and checks what no single option can: lengths and combinations.
#pragma once

#include "api/options.hpp"
#include "design/storage.hpp"
#include "infer/risk/tuning.hpp"

namespace glmamp::api {

// All that the caller has set on a fit.
struct FitInputs {
  const Options& options;
  std::shared_ptr<const Storage> storage = {};
  std::vector<double> response = {};
  ConvexCallbacks loss_callbacks = {}, penalty_callbacks = {};

  // Only a path can do without lambda beside alpha.
  void check(bool path) const;
  void configure(Context& context) const;

  ColumnSettings columns(bool path) const;
  LossSettings loss() const;
  PenaltySettings penalty() const;
  SolverSettings solver() const;
  Task task(Context& context, bool path) const;
  Validation validation() const;

  double total_weight() const;
  // Whether the path's penalties are in glmnet's spelling.
  bool path_has_lambda() const;
  PathSettings path() const;
};

}  // namespace glmamp::api
