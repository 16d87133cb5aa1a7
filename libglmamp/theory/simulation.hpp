// Finite teacher-student problems, drawn from a seed, and the theory's observables measured on an estimate.
#pragma once

#include "theory/problem.hpp"

namespace glmamp::theory {

struct Sample {
  Index rows, columns;
  std::vector<double> x;  // column-major
  std::vector<double> truth, predictor, y;
};

Sample draw(const Problem& problem, Index rows, Index columns, std::uint64_t seed, const Checkpoint& checkpoint);

struct Measurement : Observables {
  double mae = 0;
};

Measurement measure(const Problem& problem, const Sample& sample, In estimate);

}  // namespace glmamp::theory
