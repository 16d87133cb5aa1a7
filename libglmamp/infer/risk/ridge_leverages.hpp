// The leverages of ridge regression at any strength, from one factorisation.
#pragma once

#include "core/tridiagonal.hpp"
#include "infer/curvature.hpp"

namespace glmamp {

// Let A be the weighted, penalised columns in units of their penalties, less their part in the span of the others. The
// smaller of A'A and A A' is Q T Q' with T tridiagonal, so each strength needs only a solve with T + strength.
class RidgeLeverages {
 public:
  explicit RidgeLeverages(const Curvature& curvature);

  static bool fits(const Curvature& curvature);
  // 1 - leverage, for a ridge in proportion to the first.
  Vector slacks(const Curvature& curvature) const;

 private:
  bool wide_;
  Vector unpenalised_;  // the leverages from those columns alone
  Tridiagonal tridiagonal_;
  Matrix rows_;  // A Q, or Q if wide
};

}  // namespace glmamp
