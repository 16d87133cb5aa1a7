// The law of the design's singular values.
#pragma once

#include <vector>

#include "core/basics.hpp"

namespace glmamp::theory {

struct Spectrum {
  enum class Law { gaussian, orthogonal, uniform, empirical };

  Law law = Law::gaussian;
  double ratio = 1;  // n / p
  double scale = 1;  // a factor on every eigenvalue
  std::vector<double> eigenvalues;
};

// A quadrature rule for the p eigenvalues of X'X. Those of XX' differ only in their zeros.
struct Eigenvalues {
  struct Node {
    double value;
    double weight;
  };

  explicit Eigenvalues(const Spectrum& spectrum);

  std::vector<Node> positive;
  double rank;  // the sum of their weights: the design's rank over p
  double mean = 0;
};

}  // namespace glmamp::theory
