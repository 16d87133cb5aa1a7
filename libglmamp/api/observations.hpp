// The response and the weights as the solvers take them, and what the weights mean.
#pragma once

#include "api/options.hpp"
#include "core/vectors.hpp"

namespace glmamp::api {

class Observations {
 public:
  // The lengths must have been checked. Reading the same inputs again leaves the arrays where they are.
  void read(const Options& options, In response, bool logistic);

  In y;
  In weights;  // empty if all are 1
  In copies;   // how many independent observations each row stands for; empty if each is one
  const char* weight_type = "none";

 private:
  void read_trials(In successes, In failures);

  Vector trials_, proportions_, weighted_trials_;
};

}  // namespace glmamp::api
