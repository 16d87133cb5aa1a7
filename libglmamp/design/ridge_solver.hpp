// MLVAMP's linear step: ridge regression on a fixed design, for any penalty and response.
#pragma once

#include <optional>

#include "design/spectrum.hpp"

namespace glmamp {

// Uses the spectral factor where it fits in memory. Otherwise it solves by conjugate gradients, and takes the
// spectrum from the caller or from a Lanczos quadrature.
class RidgeSolver {
 public:
  explicit RidgeSolver(Design design);

  // argmin_d |X d - r|^2 + penalty |d|^2.
  Vector solve(double penalty, const Vector& r) const;

  // The distribution of the min(rows, columns) squared singular values.
  const Vector& values() const { return values_; }
  const Vector& weights() const { return weights_; }

 private:
  Vector apply_gram(const Vector& v) const;
  Vector solve_gram(double shift, const Vector& v) const;
  void estimate_spectrum();

  Design design_;
  bool tall_;
  bool flat_ = false;
  std::optional<SpectralFactor> factor_;
  Vector values_, weights_;
};

}  // namespace glmamp
