// Anderson acceleration of a fixed-point iteration x <- x + residual(x).
#pragma once

#include "core/vectors.hpp"

namespace glmamp {

// Proposes the combination of the last few images whose residuals cancel best. The caller judges each proposal by
// its own merit function, and calls `reset` when it rejects one.
class Anderson {
 public:
  explicit Anderson(int depth) : depth_(depth) {}

  // `image` is x + residual, optionally followed by quantities linear in it, which are combined along with it.
  // Returns `image` itself while there is no history.
  Vector extrapolate(const Vector& image, const Vector& residual);

  void reset() { seen_ = 0; }
  bool has_history() const { return seen_ > 1; }

 private:
  int depth_;
  Index seen_ = 0;
  Vector last_image_, last_residual_;
  Matrix image_changes_, residual_changes_, inner_products_;
};

}  // namespace glmamp
