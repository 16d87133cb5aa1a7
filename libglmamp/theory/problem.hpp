// A teacher-student problem in the limit of many rows and columns, and what is observed of an estimate.
#pragma once

#include <functional>

#include "theory/integrals/term.hpp"
#include "theory/laws/spectrum.hpp"
#include "theory/laws/teacher.hpp"

namespace glmamp::theory {

struct Problem {
  Spectrum spectrum;
  Mixture prior;
  Teacher teacher;
  Term loss;
  Term penalty;
};

// Called often during long work. It stops that work by throwing.
using Checkpoint = std::function<void()>;

// The second moments of an estimate and its truth. The estimate is gain * truth plus an orthogonal remainder.
struct Overlaps {
  double rho = 0;  // the truth's mean square
  double gain = 0;
  double remainder = 0;  // its mean square

  double m() const { return gain * rho; }
  double q() const { return square(gain) * rho + remainder; }
  double mse() const { return square(gain - 1) * rho + remainder; }
  double angle() const;
};

struct Observables {
  Overlaps x, z;
  double nonzero = 0, true_positive_rate = 0, false_positive_rate = 0;
  double training_loss = 0;
  double objective = 0;  // divided by p
  double test_error = 0;
};

// On a fresh Gaussian row, whose true linear predictor has variance `rho_z`.
double test_error(const Problem& problem, const Overlaps& x, double rho_z);

}  // namespace glmamp::theory
