// The columns' part in a certificate, at the point x with correlations c = X'u. Callbacks' penalties are left out.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

struct ColumnSummary {
  double penalty = 0;
  double gap = 0;     // their share of the duality gap, without the free coordinates
  double shrink = 1;  // the factor on u that brings every correlation inside its lasso penalty's limit
  // Of the objective's shortest subgradient, with entries relative to the column's and the scores' lengths:
  double largest = 0;
  double largest_free = 0;  // among the coordinates that duality does not cover
  double free_work = 0;     // their sum of |gradient x|: a small gradient still matters where x is huge
};

// `subgradient` is that of a callback's penalty, or null.
ColumnSummary summarise_columns(const Problem& problem, const Vector& x, const Vector& c, const Vector* subgradient,
                                double score_norm);

// The gap's share at the dual point `shrink` u.
double column_gap(const Problem& problem, const Vector& x, const Vector& c, double shrink);

}  // namespace glmamp
