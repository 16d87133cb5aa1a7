// Tells from Newton's steps whether a loss that flattens is leading the fit to infinity.
//
// On the way there, each step moves some predictor by about 1 however small its gain. A short step under the true
// curvature proves the opposite: it yields a strictly feasible dual point.
#pragma once

#include <optional>

#include "solve/problem/problem.hpp"

namespace glmamp {

class EscapeWatch {
 public:
  // A step along d, with dz = X d, that has ended at x and z.
  struct Step {
    const Vector &x, &z, &d, &dz;
    const Vector &row_curvature, &ridge;  // at its end
    double decrement;
    bool fresh;  // whether its model had the true curvature
  };

  // Returns whether the gains have become so small that only a fresh model can tell more.
  bool observe(const Problem& problem, const Step& step);
  // There is no step to go by.
  void rest() { may_be_escaping_ = false; }
  // The problem or its columns have changed.
  void forget_plateau() { plateau_.reset(); }

  // Whether the last step leaves an escape open, and whether it proves one.
  bool may_be_escaping() const { return may_be_escaping_; }
  bool has_escaped() const { return has_escaped_; }

 private:
  std::optional<std::pair<Vector, Vector>> plateau_;  // x and z where the gains became negligible
  bool may_be_escaping_ = false, has_escaped_ = false;
};

}  // namespace glmamp
