// (point - label)^2 / 2 for a loss, or point^2 / 2 for a penalty, as callbacks that can be made to fail.
#pragma once

#include "support/fit.hpp"

namespace support {

struct Quadratic {
  bool is_loss;
  int calls_left = -1;  // the call that finds 0 fails

  void give(Fit& fit) {
    const auto set = is_loss ? glmamp_fit_set_loss_callbacks : glmamp_fit_set_penalty_callbacks;
    fit.check(set(fit.get(), value, prox, this));
  }

  static int value(void* context, int64_t count, const double* label, const double* point, double* value) {
    Quadratic& f = *static_cast<Quadratic*>(context);
    for (int64_t k = 0; k < count; ++k) {
      const double distance = point[k] - (f.is_loss ? label[k] : 0);
      value[k] = distance * distance / 2;
    }
    return f.calls_left-- == 0 ? 7 : 0;
  }

  static int prox(void* context, int64_t count, const double* label, const double* point, const double* step,
                  double* prox, double* slope) {
    Quadratic& f = *static_cast<Quadratic*>(context);
    for (int64_t k = 0; k < count; ++k) {
      slope[k] = 1 / (1 + step[k]);
      prox[k] = slope[k] * (point[k] + (f.is_loss ? step[k] * label[k] : 0));
    }
    return f.calls_left-- == 0 ? 7 : 0;
  }
};

// Replaces a square loss, or a ridge of 1, by its callbacks.
inline void use_callbacks(Fit& fit, Quadratic& function) {
  for (const char* name : function.is_loss ? std::vector{"loss"} : std::vector{"l1", "l2"})
    fit.check(glmamp_fit_unset(fit.get(), name));
  function.give(fit);
}

}  // namespace support
