// The step of a sweep that applies the loss's proximal map, to a response drawn from the teacher.
#pragma once

#include <optional>

#include "theory/sweep/residuals.hpp"

namespace glmamp::theory {

struct LossStep {
  Message reply;
  double slope;
  Overlaps overlaps;
  double value;  // the mean loss, on request
};

class LossChannel {
 public:
  LossChannel(const Problem& problem, double rho_z);

  // False when the noise's tails are too heavy for the loss.
  bool has_finite_score() const { return has_finite_score_; }

  bool is_of_residual() const { return residuals_.has_value(); }

  LossStep step(const Message& z1, bool with_value, const Checkpoint& checkpoint) const;

 private:
  Term loss_;
  Teacher teacher_;
  double rho_z_;
  std::optional<Residuals> residuals_;  // when the average is over the residual alone
  Mixture noise_;
  bool has_finite_score_ = true;
};

}  // namespace glmamp::theory
