// The state evolution of Gerbelot, Abbara and Krzakala: its sweep (108) and its fixed point (13).
#pragma once

#include "theory/fixed_point.hpp"
#include "theory/sweep/linear_steps.hpp"
#include "theory/sweep/loss_step.hpp"

namespace glmamp::theory {

// One iteration: its four messages, the estimates made from them, and the two messages that start the next.
struct State {
  Message x1, x2, z1, z2;
  Message next_x1, next_z2;
  double chi_x, chi_z;
  Observables observables;
};

class Evolution {
 public:
  Evolution(Problem problem, Checkpoint checkpoint);

  const Problem& problem() const { return problem_; }
  double rho_z() const { return linear_.rho_z(); }

  // Why no iterate is finite, or why the minimiser is not. Empty if nothing is in the way.
  std::string_view obstacle_to_iterates() const;
  std::string_view obstacle_to_fixed_point() const;

  // The mean loss, the objective and the test error come only `in_full`.
  State sweep(const Message& x1, const Message& z2, bool in_full) const;

  // The unknowns are logarithms that determine x1 and z2. `guess` is empty, or from a problem nearby.
  FixedPoint find_fixed_point(In guess, const Effort& effort) const;
  State state_at(In u, bool in_full = true) const;

  // Penalties of these sizes matter, whatever the problem's units.
  double typical_l1() const;
  double typical_l2() const;
  double typical_response() const;

 private:
  std::vector<double> unknowns(const Message& x1, const Message& z2) const;

  Problem problem_;
  Checkpoint checkpoint_;
  LinearSteps linear_;
  LossChannel channel_;
};

}  // namespace glmamp::theory
