// The changes of the coefficients that move no row's predictor.
#pragma once

#include <optional>

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

class NullSpace {
 public:
  // Rows without weight do not count. The columns' weighted lengths must be at most about 1. A change of unit
  // length moves nothing if the predictors' is within the tolerance, or within the rounding of the entries.
  NullSpace(Design design, Vector weights, double tolerance);

  // The part of v that lies in the space, or nothing if that is shorter than `negligible`. It takes conjugate
  // gradients, which a factor preconditions once they have cost as much as one.
  std::optional<Vector> project(Vector v, double negligible);

 private:
  void factorise();
  Vector precondition(Vector gradient) const;

  Design design_;
  Vector weights_, tolerances_;
  Buffer<double> factor_;
  double iterations_until_factor_;
};

}  // namespace glmamp
