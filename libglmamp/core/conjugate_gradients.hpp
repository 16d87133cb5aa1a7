#pragma once

#include "core/vectors.hpp"

namespace glmamp {

// Improves x towards the solution of A x = b, given the residual b - A x and the inverse of A's diagonal, until the
// residual has shrunk by `reduction`. Returns the number of products with A.
template <class Apply>
Index conjugate_gradients(const Apply& apply, const Vector& inverse_diagonal, Vector residual, double reduction,
                          Index max_products, Vector& x) {
  Vector direction = inverse_diagonal.cwiseProduct(residual);
  double size = residual.dot(direction);
  const double target = square(reduction) * size;
  Index products = 0;
  while (size > target && products < max_products) {
    const Vector image = apply(direction);
    ++products;
    const double curvature = direction.dot(image);
    if (!(curvature > 0)) break;
    x += size / curvature * direction;
    residual -= size / curvature * image;
    const double previous = std::exchange(size, residual.cwiseAbs2().dot(inverse_diagonal));
    direction = inverse_diagonal.cwiseProduct(residual) + size / previous * direction;
  }
  return products;
}

}  // namespace glmamp
