// Reductions over the rows of the data. Every one that the solvers make, apart from the design's own, is here.
#pragma once

#include "core/vectors.hpp"

namespace glmamp {

template <class Terms>
double sum_rows(const Eigen::DenseBase<Terms>& terms) {
  return terms.sum();
}

template <class Terms>
double max_rows(const Eigen::DenseBase<Terms>& terms) {
  return terms.maxCoeff();
}

inline double dot_rows(const Vector& a, const Vector& b) { return sum_rows(a.cwiseProduct(b)); }

// Whole weights give the quantile of the repeated values. The level lies strictly between 0 and 1.
double quantile_rows(const Vector& values, const Vector& weights, double level);
inline double median_rows(const Vector& values, const Vector& weights) { return quantile_rows(values, weights, 0.5); }

}  // namespace glmamp
