// The change of variables between the caller's coefficients and the solvers'.
//
// The default solver works on centred columns of unit length, whatever the caller's scales, and the penalty is
// rewritten to match. The papers' iterations depend on the scales, and keep the caller's where they can.
#pragma once

#include "design/moments.hpp"
#include "solve/problem/problem.hpp"
#include "solve/settings.hpp"

namespace glmamp {

struct Coefficients {
  double intercept;
  Vector slopes;
};

class Coordinates {
 public:
  // Empty weights are all 1.
  Coordinates(Context& context, std::shared_ptr<const Storage> storage, In weights, ColumnSettings settings);

  const ColumnSettings& settings() const { return settings_; }
  const Design& design() const { return design_; }
  const Vector& column_lengths() const { return lengths_; }
  // The solvers' weights have mean 1, so their objective is the caller's divided by `mean_weight`.
  const Vector& weights() const { return weights_; }
  double mean_weight() const { return mean_weight_; }

  // The columns that are zero once centred, and whose coefficients the penalty and the bounds leave open.
  std::vector<Index> idle_columns(const PenaltySettings& given) const;
  Penalty penalty(const PenaltySettings& given) const;

  Vector to_solver(const Coefficients& coefficients) const;
  // Coefficients on a bound come back exactly on it.
  Coefficients to_caller(const Vector& x, const PenaltySettings& given) const;

 private:
  Design make_design(Context& context, std::shared_ptr<const Storage> storage);

  ColumnSettings settings_;
  double mean_weight_;
  Vector weights_;
  Vector deviations_;       // the standard deviations that `standardize` divides by; otherwise 1
  std::vector<bool> dead_;  // columns that are zero once centred
  Vector lengths_;
  Design design_;
};

}  // namespace glmamp
