// Estimates with standard errors, for the intercept, if there is one, and then each coefficient.
#pragma once

#include "infer/effective.hpp"

namespace glmamp {

struct Wald {
  // Withholds everything.
  Wald(const Task& task, std::string reason);

  void add_note(std::string_view reason);
  void withhold(Index term, std::string_view reason);
  bool is_withheld() const { return statistics.array().isNaN().all(); }

  Vector p_values() const;
  // `side` is -1 or 1.
  Vector interval_ends(double level, int side) const;

  Vector estimates, errors, statistics;
  double df = not_a_number;
  double inflation = 1, relative_error = 0;  // a doubtful inflation widens the intervals, away from zero
  std::string note;
  // For the likelihood ratio.
  double dispersion = not_a_number, rank = not_a_number;
};

struct Inflation {
  double factor = 1;
  double mean_predictor = not_a_number;  // the true one, without the offset; NaN if the fit's is right
  double relative_error = 0;             // of the factor
};

// The same in the solver's coordinates, before the estimates are rescaled.
struct RawWald {
  Vector x, variances;
  double intercept_variance;  // on the caller's scale
  Inflation inflation = {};
};

Wald on_callers_scale(const Fitter& fit, const RawWald& raw, double df);

// The fit must have no penalty and no active bound.
Wald unpenalised_wald(const Fitter& fit, bool classical);

// For a penalised fit on independent columns.
Wald debiased_wald(const Fitter& fit, const Vector& leverages);

}  // namespace glmamp
