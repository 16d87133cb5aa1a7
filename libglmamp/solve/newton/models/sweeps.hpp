// Runs coordinate sweeps under Anderson acceleration, and predicts how many more will reach the accuracy.
#pragma once

#include <vector>

#include "core/anderson.hpp"

namespace glmamp {

// A lower bound on what a coordinate gains by moving to `next`, and zero for a move that is only rounding.
inline double gain_of(double move, double next, double curvature, double l1) {
  const bool real = curvature * std::abs(move) > 16 * epsilon * (curvature * std::abs(next) + l1);
  return real ? curvature * square(move) / 2 : 0;
}

// A model's state is its point y, followed by quantities that are linear in y.
class CoordinateDescent {
 public:
  virtual ~CoordinateDescent() = default;
  // Returns a lower bound on its gain.
  virtual double sweep() = 0;
  // The subproblem's objective at `to` less that at `from`; infinite outside the bounds.
  virtual double rise(const Vector& from, const Vector& to) const = 0;

  Vector state;
};

class Sweeps {
 public:
  // `period` sweeps make one step of the accelerator.
  Sweeps(CoordinateDescent& descent, Index size, double accuracy, Index period);

  void sweep();
  // The state has moved by other means.
  void record_jump(double gain);

  // Since the last jump.
  Index count() const { return std::ssize(gains_); }
  // At the rate of the last `window` sweeps, and at least of the last few.
  double remaining(Index window = 0) const;

 private:
  CoordinateDescent& descent_;
  double accuracy_;
  Index period_;
  Anderson anderson_{8};
  Vector anchor_;
  std::vector<double> gains_;
  double total_ = 0;
};

}  // namespace glmamp
