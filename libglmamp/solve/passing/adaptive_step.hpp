#pragma once

#include "solve/problem/weighted_loss.hpp"

namespace glmamp {

// The b at which the effective score's mean slope, (1/n) sum Psi'(point_i; b), crosses `slope` from below: equation
// (10) of Donoho and Montanari. Returns infinity if it never gets there. `prox` maps the points with step b.
double adaptive_step(const std::function<Proximals(double b)>& prox, double slope, double guess, double accuracy);

}  // namespace glmamp
