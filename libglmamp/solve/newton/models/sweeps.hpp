#pragma once

#include <algorithm>
#include <cmath>

#include "core/basics.hpp"

namespace glmamp {

// Follows the gains of successive coordinate sweeps, and predicts how many more will reach the accuracy.
class Sweeps {
 public:
  explicit Sweeps(double accuracy) : accuracy_(accuracy) {}

  void record(double gain) {
    rate_ = count_++ == 0 ? 0.5 : std::min(gain / last_, 0.9999);
    last_ = gain;
    total_ += gain;
  }
  // Gain from a step of another kind, which says nothing of the rate.
  void record_jump(double gain) {
    total_ += gain;
    count_ = 0;
  }

  Index count() const { return count_; }
  double remaining() const {
    if (!(last_ > 0)) return 0;
    return std::max(0.0, std::log(square(accuracy_) * total_ * (1 - rate_) / last_) / std::log(rate_));
  }

 private:
  double accuracy_;
  double rate_ = 0, last_ = 0, total_ = 0;
  Index count_ = 0;
};

}  // namespace glmamp
