// How far a point can be from the optimum. Every solver is judged by this, and by nothing of its own.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

struct Certificate {
  double objective = infinity;
  double gap = not_a_number;
  double kkt = infinity;
  double error = infinity;           // the best justified bound on objective - minimum
  double dual_error = infinity;      // the part of it that duality accounts for
  double row_error = infinity;       // the part of that due to scores that are not the loss's subgradients
  double fallback_error = infinity;  // a bound on weaker evidence, for when rounding keeps `error` from shrinking
  double magnitude = 0;              // what errors are relative to
  double required = 0;               // the error that the tolerance allows
  double aim = 0;                    // a smaller one, where the coefficients need it or it costs next to nothing
  bool provisional = false;          // the gap ignores that the scores do not sum to zero

  // A bound on the minimum holds whichever point it came from.
  void tighten(const Certificate& other);

  double summary() const { return std::isnan(gap) ? kkt : gap == 0 ? 0 : gap / magnitude; }
};

// A primal point x with z = X x, and a dual point: the scores u.
struct Iterate {
  Vector x, z, u;
  Certificate certificate;
};

// What a method knows beyond its iterate.
struct Evidence {
  double free_error = infinity;         // bounds what the free coordinates can still gain
  bool exact_scores = false;            // u is the loss's gradient at z
  bool escaping = false;                // the iterate may be on its way to infinity, where gradients vanish too
  const Vector* tangent = nullptr;      // for a callback loss: where u is a subgradient
  const Vector* subgradient = nullptr;  // for a callback penalty: one at x
};

// `c` is X'u.
Certificate certify(const Problem& problem, const Iterate& at, const Vector& c, const Evidence& evidence = {});

// What can be said of a point without its scores.
Certificate certify_start(const Problem& problem, const Iterate& at);

// With an intercept, dual feasibility needs scores that sum to zero. Shrinking those of the heavier sign achieves
// that without leaving the conjugate's domain.
Vector balanced(const Problem& problem, const Vector& u);

// How much the objective changes when z moves by its rounding error.
double rounding_error(const Problem& problem, const Iterate& at);

}  // namespace glmamp
