#pragma once

namespace glmamp {

// How a computation ended. The values are those of glmamp_outcome.
enum class Outcome {
  not_started = 0,
  running = 1,
  converged = 2,
  iteration_limit = 3,
  stalled = 4,
  diverged = 5,
  cancelled = 6,
  no_finite_solution = 7
};

// Whether the solver went as far as it could towards an optimum that exists.
constexpr bool is_finished(Outcome outcome) { return outcome == Outcome::converged || outcome == Outcome::stalled; }

}  // namespace glmamp
