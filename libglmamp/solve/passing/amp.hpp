// Generalised AMP with scalar variances, for any smooth loss and penalty, on columns of unit length:
//
//   u = score of the loss's proximal map at X x + b u, with step b      Q = the mean derivative of that score
//   x = the penalty's proximal map at x - X'u / Q, with step 1 / Q      b = the sum of its slopes / (n Q)
//
// It needs no set-up and one pass over X an iteration, but contracts only on weakly correlated columns, so it watches
// itself and gives up early. Where it can, it iterates on the coarse copy of X, and reads X itself only to finish:
// a step is then up to 20 such iterations and an exact one.
#pragma once

#include "solve/method.hpp"

namespace glmamp {

class Amp final : public Method {
 public:
  Amp(const Problem& problem, const Vector& start);

  static bool is_worth_trying(const Problem& problem);

  const char* name() const override { return "amp"; }
  Outcome step() override;
  Index patience() const override { return 10; }
  bool has_shown_curvature() const override;
  void retarget() override { moves_.clear(); }

 private:
  void update_rows(Range rows, Matrix& predictors);
  void update_columns(Range columns, Matrix& correlations);
  void sweep(const Design& design);
  void advance(const Design& design, bool telling);
  bool advance_coarsely();
  Evidence probe_evidence() const;
  bool is_contracting() const;

  const Problem& problem_;
  double b_ = 0, precision_ = 0;
  // The first column of each is the iteration. Without a duality gap, a second carries a random perturbation through
  // its linearisation: if that dies out, no flat direction can be hiding an error.
  Matrix x_, z_, u_, c_;
  Proximals row_maps_, column_maps_;
  std::vector<double> moves_;  // the length of each step in x
  double probe_rate_ = 1;
  bool columns_due_ = false;  // whether the rows were updated last
  bool coarse_;               // whether the coarse copy is still of use
};

}  // namespace glmamp
