// Reads a fit's options into the solvers' settings, and checks what no single option can: lengths and combinations.
#pragma once

#include "api/options.hpp"
#include "design/storage.hpp"
#include "solve/settings.hpp"

namespace glmamp::api {

// All that the caller has set on a fit.
struct FitInputs {
  const Options& options;
  std::shared_ptr<const Storage> storage = {};
  std::vector<double> response = {};
  ConvexCallbacks loss_callbacks = {}, penalty_callbacks = {};

  void check() const;
  void configure(Context& context) const;

  ColumnSettings columns() const;
  LossSettings loss() const;
  PenaltySettings penalty() const;
  SolverSettings solver() const;
};

}  // namespace glmamp::api
