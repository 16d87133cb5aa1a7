// The changes of the coefficients that move no row's predictor.
#pragma once

#include <optional>

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

// Columns that are independent to less than 1e-10 count as collinear.
class NullSpace {
 public:
  // Rows without weight do not count. The columns' weighted lengths must be at most about 1.
  NullSpace(Design design, Vector weights);

  // The part of v that lies in the space, or nothing if that is shorter than `negligible`. It takes conjugate
  // gradients, which a factor preconditions once they have cost as much as one.
  std::optional<Vector> project(Vector v, double negligible);

 private:
  void factorise();
  Vector precondition(Vector gradient) const;

  Design design_;
  Vector weights_;
  Buffer<double> factor_;
  double iterations_until_factor_;
};

}  // namespace glmamp
