// Coordinate ascent on the dual, for a loss with a kink under a ridge penalty, as in a support vector machine.
//
// The coefficients are x = -X'u / l2, so the best score for one row, given the others, is a proximal map. Most rows
// soon rest at an end of their range, and sweeps over the rest are cheap. The intercept is the multiplier of
// sum u = 0, which an augmented Lagrangian enforces.
#pragma once

#include <random>

#include "design/row_copy.hpp"
#include "solve/method.hpp"

namespace glmamp {

class DualAscent final : public Method {
 public:
  DualAscent(const Problem& problem, const Vector& start);

  static bool is_worth_trying(const Problem& problem);

  const char* name() const override { return "dual ascent"; }
  Outcome step() override;
  Index patience() const override { return 10; }
  void retarget() override { rows_.reset(); }

 private:
  // Keeps the rows that moved or lie on their kink.
  void sweep(std::vector<Index>& rows);
  Vector refresh();

  const Problem& problem_;
  Vector inverse_ridge_;
  std::unique_ptr<RowCopy> rows_;
  std::mt19937_64 generator_;
  Vector anchor_;  // X x at the last refresh, without the intercept; `rows_` holds the change since
  double intercept_;
  double score_sum_ = 0;
  std::vector<double> errors_;
};

}  // namespace glmamp
