// The two steps of a sweep that pass through the design, rearranged so that nothing cancels.
#pragma once

#include "theory/laws/spectrum.hpp"
#include "theory/sweep/message.hpp"

namespace glmamp::theory {

struct LinearSteps {
  Eigenvalues eigenvalues;
  double ratio;
  double rho_x;

  double rho_z() const { return rho_x * eigenvalues.mean / ratio; }

  // From the messages of the penalty and of the loss: the message to the loss, and the one to the penalty.
  Message to_loss(const Message& x2, const Message& z2) const;
  Message to_penalty(const Message& x2, const Message& z2) const;
};

}  // namespace glmamp::theory
