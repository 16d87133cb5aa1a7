// Whether a design looks like one of independent columns, on which debiasing relies.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

struct Independence {
  // The columns have unit weighted length. Those that are held at zero do not count.
  explicit Independence(const Problem& problem);

  std::string objection;         // to the design as a whole; empty if there is none
  std::vector<Index> entangled;  // the few columns that are correlated with another
};

}  // namespace glmamp
