// Losses and penalties that the caller supplies.
#pragma once

#include <string>

#include "model/loss.hpp"

namespace glmamp {

// The pair of functions described in glmamp.h.
struct ConvexCallbacks {
  int (*value)(void*, Index, const double*, const double*, double*) = nullptr;
  int (*prox)(void*, Index, const double*, const double*, const double*, double*, double*) = nullptr;
  void* context = nullptr;

  explicit operator bool() const { return value != nullptr; }
};

// Both check all that the callbacks return, and throw CallbackFailed.
std::unique_ptr<Loss> make_loss(const ConvexCallbacks& callbacks);
std::unique_ptr<Convex> make_penalty(const ConvexCallbacks& callbacks);

}  // namespace glmamp
