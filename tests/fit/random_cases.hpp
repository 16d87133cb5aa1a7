// Random combinations of everything, and their judgement against the reference solver.
#pragma once

#include <functional>

#include "fit/problems.hpp"

namespace support {

struct Case {
  Problem problem;
  Layout layout;
  double tol;
  bool capped;
};

Case draw(uint64_t seed);
Case draw(const char* loss, int n, int p, Random& random);

// Expects that the fit, which has run, holds the case's optimum.
void expect_optimum(const Case& drawn, uint64_t seed, Fit& fit);

// Visits the first `count` seeds, or those that GLMAMP_CASES=first:count names.
void for_each_seed(unsigned long count, const std::function<void(uint64_t)>& visit);

}  // namespace support
