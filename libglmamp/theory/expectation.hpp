// The mean of any function of the truth and its estimate: Theorem 1 of Gerbelot, Abbara and Krzakala.
#pragma once

#include "theory/evolution.hpp"

namespace glmamp::theory {

// Evaluates the function at many pairs at once. It may have jumps.
using PairFunction = std::function<void(In truth, In estimate, Out value)>;

double expect_over_coefficients(const Evolution& evolution, const State& state, const PairFunction& f);
double expect_over_predictors(const Evolution& evolution, const State& state, const PairFunction& f);

}  // namespace glmamp::theory
