// Refuses the options that a call would ignore.
#pragma once

#include "api/fit_settings.hpp"

namespace glmamp::api {

// For fits and for the theory.
void check_loss_options(const Options& options, const ConvexCallbacks& callbacks);

// The kinds of run that a handle has been asked for. It may keep the options of one while it makes the other.
struct Runs {
  bool single = false, path = false;
};

void check_relevance(const FitInputs& inputs, Runs runs);

}  // namespace glmamp::api
