// A better basis for nearly collinear columns.
//
// A Hessian squares the columns' condition number, and so loses directions beyond about 1e-7. The copy X L'^-1, with
// L L' = X'W X + a small shift, spans the same space with a condition number 1e5 times smaller. Columns
// that those before them explain to 1e-11, or to the rounding of their entries, are left out.
#pragma once

#include <optional>

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

class Whitening {
 public:
  // For columns of unit length. Returns null if they are well apart.
  static std::unique_ptr<Whitening> make(const Design& design, const Vector& weights);
  // Whether the design has entries, and there is room for the copy, the factor and a Hessian.
  static bool fits(const Design& design);

  const Design& design() const { return *design_; }
  Indices independent() const { return independent_; }
  Vector to_whitened(const Vector& x) const;
  Vector to_original(const Vector& whitened) const;

 private:
  Buffer<double> factor_, copy_;
  std::vector<Index> independent_;
  std::optional<Design> design_;
};

}  // namespace glmamp
