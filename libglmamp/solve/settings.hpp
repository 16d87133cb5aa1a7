// What a caller asks of a fit, already checked. The arrays are borrowed for the call that takes them.
#pragma once

#include <string>

#include "model/callbacks.hpp"

namespace glmamp {

enum class SolverKind { automatic, robust_amp, mlvamp };

// What decides the solvers' coordinates.
struct ColumnSettings {
  bool intercept;
  bool standardize;
  SolverKind solver;

  bool operator==(const ColumnSettings&) const = default;
};

struct LossSettings {
  std::string name;
  ConvexCallbacks callbacks;
  double threshold;
  double scale;  // NaN if not given
  double tau;
  In y, offset;  // an empty offset is zero
};

// An empty array has its default, and a single number stands for all.
struct PenaltySettings {
  double l1, l2;
  ConvexCallbacks callbacks;
  In factors, lower, upper;

  bool is_given() const { return l1 > 0 || l2 > 0 || callbacks; }
};

// It bounds an estimate of the error, and so leaves a margin below the 1e-6 that is promised.
inline constexpr double default_coefficient_tolerance = 1e-7;

struct SolverSettings {
  double tolerance;
  double coefficient_tolerance;  // for a fit without a penalty; infinite for none
  double damping;
  In start;
  double start_intercept;  // NaN to take the best one for zero coefficients
  // MLVAMP's first messages; empty for the defaults.
  In h1x, h2z;
  double q1x, q2z;
};

}  // namespace glmamp
