// Eigen's dense types, and their conversions to and from plain views.
#pragma once

#include <Eigen/Core>

#include "core/basics.hpp"

namespace glmamp {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

inline Eigen::Map<const Vector> as_vector(In values) { return {values.data(), std::ssize(values)}; }
inline In as_input(const Vector& values) { return {values.data(), static_cast<std::size_t>(values.size())}; }
inline Out as_output(Vector& values) { return {values.data(), static_cast<std::size_t>(values.size())}; }

}  // namespace glmamp
