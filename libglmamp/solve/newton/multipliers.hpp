// The method of multipliers, with semismooth Newton steps inside. It converges on every convex problem that has a
// solution, and needs nothing of the loss and the penalty but their proximal maps.
//
// Each step minimises  env_b loss(X x + b u) + env_b penalty(x + b v)  over x, then takes the two envelopes'
// gradients as the new multipliers u and v. This is the proximal point method on the dual, with step 1 / b.
#pragma once

#include "solve/method.hpp"
#include "solve/newton/descent.hpp"
#include "solve/newton/working_set.hpp"

namespace glmamp {

class Multipliers final : public Method {
 public:
  Multipliers(const Problem& problem, const Vector& start);

  const char* name() const override { return "multipliers"; }
  Outcome step() override;
  Index patience() const override { return 25; }
  void retarget() override;

 private:
  // How the Newton steps on one subproblem went.
  struct Effort {
    Index steps = 0;
    bool solved = false;
    bool progressed = false;
  };

  double multiplier_change() const;
  double score_noise() const;
  Effort minimise_envelopes();
  void certify_iterate();
  void update_multipliers(Effort effort);

  const Problem& problem_;
  WorkingSet working_set_{false};
  double first_step_;
  Descent descent_;
  Vector smooth_x_;  // the envelopes' minimiser, on all columns
  Vector c_;
  double last_infeasibility_ = infinity;
  Index subproblems_ = 0;
  bool problem_changed_ = true;
};

}  // namespace glmamp
