// Reductions over the rows of the data, which may be spread over ranks. A vector with an entry for each row holds only
// this rank's, perhaps none, so every number that depends on all rows comes from here.
#pragma once

#include "core/ranks.hpp"
#include "core/vectors.hpp"

namespace glmamp {

// ---- Of what each rank has found for its own rows ----

inline void add_ranks(Out values) {
  if (Ranks* const ranks = present_ranks()) ranks->add(values);
}
inline double sum_ranks(double own) {
  add_ranks({&own, 1});
  return own;
}
// Several sums for the price of one.
template <class... Numbers>
std::array<double, sizeof...(Numbers)> sums_ranks(Numbers... own) {
  std::array<double, sizeof...(Numbers)> sums{static_cast<double>(own)...};
  add_ranks(sums);
  return sums;
}
inline bool any_rank(bool own) { return sum_ranks(own ? 1 : 0) > 0; }
inline bool all_ranks(bool own) { return !any_rank(!own); }
double max_ranks(double own);
// Each rank's number, in order.
Vector gather_ranks(double own);
// Gives all ranks the values of the first whose `merit` is greatest.
void share_best(double merit, Out values);
Index own_rank();
// The sum of the counts of the ranks before this one: the position of its first row among all.
inline Index count_before(Index own) { return static_cast<Index>(gather_ranks(own).head(own_rank()).sum()); }

// ---- Of a term for each row ----

template <class Terms>
double sum_rows(const Eigen::DenseBase<Terms>& terms) {
  return sum_ranks(terms.sum());
}

template <class Terms>
double mean_rows(const Eigen::DenseBase<Terms>& terms) {
  const auto [sum, count] = sums_ranks(terms.sum(), terms.size());
  return sum / count;
}

template <class Terms>
double max_rows(const Eigen::DenseBase<Terms>& terms) {
  return max_ranks(terms.size() > 0 ? terms.maxCoeff() : -infinity);
}

template <class Terms>
double norm_rows(const Eigen::MatrixBase<Terms>& terms) {
  return std::sqrt(sum_ranks(terms.squaredNorm()));
}

template <class Terms>
bool all_rows(const Eigen::DenseBase<Terms>& conditions) {
  return all_ranks(conditions.all());
}

inline double dot_rows(const Vector& a, const Vector& b) { return sum_ranks(a.dot(b)); }
inline bool same_rows(const Vector& a, const Vector& b) { return all_ranks(a.size() == b.size() && a == b); }

// Whole weights give the quantile of the repeated values. The level lies strictly between 0 and 1.
double quantile_rows(const Vector& values, const Vector& weights, double level);
inline double median_rows(const Vector& values, const Vector& weights) { return quantile_rows(values, weights, 0.5); }

}  // namespace glmamp
