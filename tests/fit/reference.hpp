// Judges a fit without any of the library's code: the losses are restated here, and a barrier method finds optima.
// Estimates are the intercept followed by the coefficients.
#pragma once

#include "fit/problems.hpp"

namespace support {

double objective(const Problem& problem, const VectorXd& estimates);

// A feasible point whose objective is within about 1e-11 of the optimum, or far out if there is no optimum.
VectorXd reference_solution(const Problem& problem);

// The length of the shortest subgradient of the objective, relative to that of the scores, on columns of unit length.
// A kink within `reach` of a predictor counts as met.
double optimality_residual(const Problem& problem, const VectorXd& estimates, double reach);

VectorXd predictors(const Problem& problem, const VectorXd& estimates);

}  // namespace support
