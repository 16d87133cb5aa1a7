// The Cholesky factor of a fit's Hessian, and the parts of its inverse that inference needs.
#pragma once

#include "core/buffer.hpp"
#include "infer/curvature.hpp"

namespace glmamp {

template <class Real>
class Hessian {
 public:
  // In double precision a tiny ridge lets collinear columns through. In single, check `is_accurate`.
  explicit Hessian(const Curvature& curvature);

  bool is_accurate() const { return accurate_; }
  // Each coefficient's own part of that ridge.
  const Vector& padding() const { return padding_; }

  Vector solve(Vector right_side) const;
  Vector inverse_diagonal() const;
  // x_i' H^-1 x_i for each row.
  Vector row_variances() const;

 private:
  const Design& design_;
  Buffer<Real> factor_;
  Vector padding_;
  bool accurate_ = false;
};

// Whether the design has entries, and a square matrix of doubles with this side is within the memory limit.
bool can_factorise(const Design& design, Index side);

// The diagonal of (l l')^-1.
template <class Real>
Vector inverse_diagonal(Context& context, Block<Real> l);

}  // namespace glmamp
