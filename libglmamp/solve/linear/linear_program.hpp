// An unpenalised quantile or absolute loss, whose optimum has about as many rows on the kink as there are coefficients.
//
// Splitting finds the rows that may be among them. Every other row's loss is then linear, and an interior-point method
// solves the small program that is left. If a row turns out to cross the kink, the next attempt includes it.
#pragma once

#include "solve/linear/splitting.hpp"
#include "solve/linear/tableau.hpp"
#include "solve/method.hpp"

namespace glmamp {

class LinearProgram final : public Method {
 public:
  static bool is_worth_trying(const Problem& problem);
  // Null if the columns are too near collinear, or the start fits every row.
  static std::unique_ptr<Method> make(const Problem& problem, const Vector& start);
  LinearProgram(const Problem& problem, Splitting splitting);

  const char* name() const override { return "interior point"; }
  Outcome step() override;
  Index patience() const override { return 10; }
  bool has_shown_curvature() const override { return true; }

 private:
  // None if too many rows are tied on the kink.
  std::vector<Index> find_candidates();
  // Returns whether the program had an optimum.
  bool solve(const Tableau& tableau);
  bool add_crossers();

  const Problem& problem_;
  Splitting splitting_;
  std::vector<Index> rows_;  // the candidates
  Index attempts_ = 0;
};

}  // namespace glmamp
