#include "core/anderson.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

namespace glmamp {

Vector Anderson::extrapolate(const Vector& image, const Vector& residual) {
  const Index used = std::min<Index>(seen_, depth_);
  if (used == 0) {
    image_changes_.resize(image.size(), depth_);
    residual_changes_.resize(residual.size(), depth_);
    inner_products_.resize(depth_, depth_);
  } else {
    // Columns of unit length make the regularisation below independent of how fast the residuals shrink.
    const Index slot = (seen_ - 1) % depth_;
    const double length = (residual - last_residual_).norm();
    const double unit = length > 0 ? 1 / length : 0;
    residual_changes_.col(slot) = unit * (residual - last_residual_);
    image_changes_.col(slot) = unit * (image - last_image_);
    const Vector products = residual_changes_.leftCols(used).transpose() * residual_changes_.col(slot);
    inner_products_.col(slot).head(used) = products;
    inner_products_.row(slot).head(used) = products.transpose();
  }
  last_image_ = image;
  last_residual_ = residual;
  ++seen_;
  if (used == 0) return image;

  Matrix normal = inner_products_.topLeftCorner(used, used);
  normal.diagonal().array() += 1e-10;
  const Vector mix = normal.llt().solve(residual_changes_.leftCols(used).transpose() * residual);
  if (!mix.allFinite()) {
    reset();
    return image;
  }
  return image - image_changes_.leftCols(used) * mix;
}

}  // namespace glmamp
