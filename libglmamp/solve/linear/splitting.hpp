// Douglas and Rachford's splitting for an unpenalised quantile loss. It is MLVAMP with its precisions tied: a proximal
// step on each row, then a projection on to the columns' span, from one factor of their Gram matrix.
//
// It gains digits slowly, but soon shows which rows are near the kink.
#pragma once

#include "solve/linear/interior_point.hpp"
#include "solve/newton/models/model.hpp"
#include "solve/problem/problem.hpp"

namespace glmamp {

class Splitting {
 public:
  Splitting(const Problem& problem, Vector start);

  // False if the columns are too near collinear to project on.
  bool is_possible() const { return projection_->doubt() == 1; }

  void run_round();
  double round_cost() const;

  Slopes slopes() const { return slopes_; }
  const Vector& x() const { return x_; }
  // X x - y, and the scores without the rows' weights.
  const Vector& errors() const { return errors_; }
  Vector scores() const { return (field_ / step_).cwiseMax(slopes_.low).cwiseMin(slopes_.high); }
  // Each row's distance from the kink, in units of how far it may still move. Negative if it lies on the kink.
  const Vector& remoteness() const { return remoteness_; }
  // How far the last round moved a typical row near the kink.
  double drift() const { return drift_; }

 private:
  void iterate(const Design& design);
  Vector gaps() const;
  void adapt_step();
  double least_share() const;
  bool is_coarse() const;

  const Problem& problem_;
  Slopes slopes_;
  std::unique_ptr<QuadraticModel> projection_;
  bool single_ = true;
  Vector x_, errors_;
  Vector field_;  // error + step * score, for each row
  Vector remoteness_;
  double step_, drift_ = infinity;
  double share_ = 0.8, last_median_ = infinity;
};

}  // namespace glmamp
