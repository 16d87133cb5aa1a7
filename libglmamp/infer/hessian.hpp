// The Cholesky factor of a fit's Hessian, and the parts of its inverse that inference needs.
#pragma once

#include "core/buffer.hpp"
#include "infer/curvature.hpp"

namespace glmamp {

template <class Real>
class Hessian {
 public:
  // In double precision, a ridge too small to affect the other directions lets collinear columns through. In single,
  // check `is_accurate`.
  explicit Hessian(const Curvature& curvature);

  bool is_accurate() const { return accurate_; }
  // The number of directions without curvature, given the `inverse_diagonal`.
  double nullity(const Vector& inverse_diagonal) const { return std::round(inverse_diagonal.dot(padding_)); }
  // A random one of them, if there are any.
  Vector null_direction() const;

  Vector solve(Vector right_side) const;
  Vector inverse_diagonal() const;
  // x_i' H^-1 x_i for each row.
  Vector row_variances() const;

 private:
  bool feels_padding(const Curvature& curvature) const;
  bool refine(const Curvature& curvature, Vector padding);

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
