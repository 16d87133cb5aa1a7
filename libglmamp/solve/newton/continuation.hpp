// A lasso with a weak penalty on a wide design, by way of stronger penalties.
//
// From a cold start the support can far outgrow the rows. Its Hessian is then singular, and shedding columns one at a
// time takes far longer than a path, on which few ever enter in vain.
#pragma once

#include "solve/method.hpp"

namespace glmamp {

// Whether many more coefficients are off their kinks than a lasso's optimum can have.
bool is_overfull(const Problem& problem, const Vector& x);

// Newton's method, from the end of a path of falling l1. Null unless the start is overfull.
std::unique_ptr<Method> make_continued_newton(const Problem& problem, const Vector& start);

}  // namespace glmamp
