// Curvature for Newton's method beside kinks.
//
// Off its kink a term has no curvature, so a plain Newton step runs through kinks that it cannot see. As in
// primal-dual methods, this keeps the score that the last step predicted for each term, and uses the slope of the
// chord from the present score to that one. Where predictions come true, the chord turns into the tangent.
#pragma once

#include "design/storage.hpp"
#include "solve/problem/weighted_loss.hpp"

namespace glmamp {

class Chords {
 public:
  using Prox = std::function<Proximals(const Vector& point, double step)>;

  // `long_step` is far longer than any distance to a kink, divided by a score.
  Chords(Side side, Prox prox, double long_step) : side_(side), prox_(std::move(prox)), long_step_(long_step) {}

  // For the envelope with this step (0 for the function itself), whose derivatives at `point` are `here`.
  Vector curvature(const Vector& point, double step, const Derivatives& here);
  void predict(const Vector& point, const Vector& scores);

 private:
  // Where the function has these scores, or the nearest that it has.
  Proximals locate(const Vector& point, const Vector& scores) const {
    return prox_(point + long_step_ * scores, long_step_);
  }

  Side side_;
  Prox prox_;
  double long_step_;
  Vector predicted_;
};

}  // namespace glmamp
