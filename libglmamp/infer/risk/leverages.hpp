// How strongly each row pulls its own prediction.
#pragma once

#include "core/buffer.hpp"
#include "infer/risk/ridge_leverages.hpp"

namespace glmamp {

struct Leverages {
  // x_i' H^-1 x_i with row i taken out of H. Leaving the row out moves its predictor by this step times its score.
  Vector steps;
  Vector values;  // the diagonal of the hat matrix
  bool known = false, randomised = false;
};

// Whether the step is exact, as it is for least squares and ridge regression.
inline bool is_quadratic(const Problem& problem) {
  return !problem.has_callbacks() && problem.loss->traits().quadratic && !problem.penalty.has_kinks();
}

inline Vector leverages_of(const Vector& steps, const Curvature& curvature) {
  return 1 - (1 + steps.cwiseProduct(curvature.rows).array()).inverse();
}

// Takes the cheapest route that is accurate enough, and reuses its work along a path.
class LeverageFinder {
 public:
  // Where folds can stand in, it leaves unknown the leverages that spread rows make dearer than they.
  explicit LeverageFinder(bool may_decline = false) : may_decline_(may_decline) {}

  Leverages find(const Fitter& fit, const LocalModel& model);

 private:
  struct Anchor {
    Leverages leverages;
    double columns, df, curvature, ridge;
  };
  std::optional<Leverages> extrapolate(const Problem& problem, const Curvature& curvature) const;
  Leverages by_rows(const Curvature& curvature);

  bool may_decline_;
  std::optional<Anchor> anchor_;
  std::optional<RidgeLeverages> ridge_;
  bool needs_double_ = false;
  // X diag(ridge)^-1 X' over the penalised columns, with the ridge scaled to mean 1.
  Buffer<double> kernel_;
  std::vector<Index> kernel_columns_;
};

// From products with the design alone.
Leverages random_leverages(const Curvature& curvature);
double random_leverages_cost(const Curvature& curvature);

}  // namespace glmamp
