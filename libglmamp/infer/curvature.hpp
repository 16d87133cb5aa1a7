// A fit's quadratic model, which says how it would respond to a change in the data.
#pragma once

#include "solve/path.hpp"

namespace glmamp {

// The Hessian H = X' diag(rows) X + diag(ridge), over the coefficients that are free to move.
struct Curvature {
  std::vector<Index> active;
  Design design;  // their columns
  Vector rows, ridge;
};

struct LocalModel {
  // The loss and the penalty must be built in.
  explicit LocalModel(const Fitter& fit);

  Curvature curvature;
  Vector scores;        // the derivative of each row's weighted loss
  bool stiff = false;   // rows on a kink of the loss have a huge curvature
  bool pinned = false;  // so many rows are tied on a kink that none of them matters alone
  // Where the curvature is a density estimate, its precision as degrees of freedom.
  double density_df = infinity;
};

// The b at which the leverages b d_i / (1 + b d_i), each counted `copies` times, add up to `total`; infinite if they
// cannot.
double step_for_leverage(const Vector& d, const Vector& copies, double total);

// How many independent observations each row stands for.
Vector copies(const Fitter& fit);

// 1 for each row with weight, and otherwise 0.
inline Vector rows_in_use(const Problem& problem) { return (problem.loss->weights().array() > 0).cast<double>(); }

}  // namespace glmamp
