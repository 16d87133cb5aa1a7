// The step of a sweep that applies the penalty's proximal map.
#pragma once

#include "theory/problem.hpp"
#include "theory/sweep/message.hpp"

namespace glmamp::theory {

struct PenaltyStep {
  Message reply;
  double slope;
  Overlaps overlaps;
  double nonzero, true_positive_rate, false_positive_rate;
  double value;  // the mean penalty, on request
};

PenaltyStep penalty_step(const Term& penalty, const Mixture& prior, const Message& x1, bool with_value);

}  // namespace glmamp::theory
