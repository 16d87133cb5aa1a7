// The square loss on a tall design depends on the rows only through X'WX and X'Wy. This replaces them by the p rows of
// a Cholesky factor, and solves that small problem by Newton's method, for one penalty after another.
#pragma once

#include "solve/solver.hpp"

namespace glmamp {

class NormalEquations final : public Method {
 public:
  static bool is_worth_trying(const Problem& problem);
  // Null if the columns are too near collinear for a problem without a gap.
  static std::unique_ptr<Method> make(const Problem& problem, const Vector& start);

  // Rows that have the same loss as the design's, at any slopes and the best intercept for them.
  struct Summary {
    explicit Summary(const Problem& problem);

    Matrix rows;
    Vector y, weights, no_offset;
    Vector intercept;  // that intercept is the first entry, less the others times the slopes; empty if there is none
    double response_length = 0;
    double least_eigenvalue = 0;  // of X'WX; 0 if that is lost in rounding
  };

  NormalEquations(const Problem& problem, Summary summary, const Vector& start);

  const char* name() const override { return "normal equations"; }
  Outcome step() override;
  Index patience() const override { return 1; }
  bool has_shown_curvature() const override { return summary_.least_eigenvalue > 0; }
  void retarget() override;

 private:
  Problem small_problem() const;
  // A bound on the length of the gradient that the rounding of the summary can hide.
  double hidden_gradient() const;

  const Problem& problem_;
  Summary summary_;
  WeightedLoss loss_;
  Problem small_;
  std::optional<Solver> solver_;
};

}  // namespace glmamp
