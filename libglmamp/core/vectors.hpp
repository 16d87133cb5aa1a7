// Eigen's dense types, and their conversions to and from plain views.
#pragma once

#include <Eigen/Core>

#include "core/basics.hpp"

#if !EIGEN_VERSION_AT_LEAST(3, 4, 90)
// Eigen 3.4 resizes by freeing and then allocating. If that throws, it keeps the freed pointer and frees it again.
#define GLMAMP_SAFE_RESIZE(Real, fixed_columns)                                                    \
  template <>                                                                                      \
  inline void Eigen::DenseStorage<Real, Eigen::Dynamic, Eigen::Dynamic, fixed_columns, 0>::resize( \
      Index size, Index new_rows, Index new_columns) {                                             \
    if (new_rows == rows() && new_columns == cols()) return;                                       \
    if (size == rows() * cols()) return conservativeResize(size, new_rows, new_columns);           \
    DenseStorage().swap(*this);                                                                    \
    DenseStorage(size, new_rows, new_columns).swap(*this);                                         \
  }
GLMAMP_SAFE_RESIZE(double, 1)
GLMAMP_SAFE_RESIZE(double, Eigen::Dynamic)
GLMAMP_SAFE_RESIZE(float, 1)
GLMAMP_SAFE_RESIZE(float, Eigen::Dynamic)
#undef GLMAMP_SAFE_RESIZE
#endif

namespace glmamp {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

inline Eigen::Map<const Vector> as_vector(In values) { return {values.data(), std::ssize(values)}; }
inline In as_input(const Vector& values) { return {values.data(), static_cast<std::size_t>(values.size())}; }
inline Out as_output(Vector& values) { return {values.data(), static_cast<std::size_t>(values.size())}; }

}  // namespace glmamp
