// Keeps gross outliers from costing a robust loss its digits.
//
// Far from a row's predictor the loss is linear, so moving the response inwards changes the objective only by a
// constant. The solvers see responses that are clipped to a limit, which widens if a predictor comes near it.
#pragma once

#include "solve/problem/weighted_loss.hpp"

namespace glmamp {

class Clipping {
 public:
  // Borrows the vectors. Any loss but a robust one keeps its responses.
  Clipping(const Vector& y, const Vector& weights, LossTraits traits);

  // The same vector at every call.
  const Vector& y() const { return is_used_ ? clipped_ : y_; }

  // Widens the limit, unless the clipped rows are on the linear part of a loss with this bend (NaN for a kink).
  // Returns whether it did.
  bool widen(const Vector& z, double bend);

  // What clipping takes off the loss at z.
  double removed(const Loss& loss, const Vector& z) const;

 private:
  const Vector &y_, &weights_;
  Vector clipped_;
  double limit_ = infinity;
  bool is_used_ = false;
};

}  // namespace glmamp
