#include "solve/newton/chords.hpp"

#include "core/rows.hpp"

namespace glmamp {

Vector Chords::curvature(const Vector& point, double step, const Derivatives& here) {
  predicted_.conservativeResizeLike(Vector::Zero(point.size()));
  const Proximals there = locate(point, predicted_);
  Vector slopes = here.second;
  for (Index k = 0; k < slopes.size(); ++k) {
    const double run = point[k] - there[k].point - step * there[k].score;
    const double chord = (here.first[k] - there[k].score) / run;
    // The rounding of the long step makes short chords meaningless.
    const bool long_enough = std::abs(run) > 1e3 * epsilon * long_step_ * std::abs(there[k].score);
    if (long_enough && chord > slopes[k]) slopes[k] = step > 0 ? std::min(chord, 1 / step) : chord;
  }
  if (side_ == Side::columns) return slopes;
  // Rows left out of the Hessian cost nothing.
  return (slopes.array() > 1e-3 * mean_rows(slopes)).select(slopes, here.second);
}

void Chords::predict(const Vector& point, const Vector& scores) {
  // Stopping short keeps the predictions inside the range of the scores, as in an interior-point method.
  predicted_ += 0.9 * (field(locate(point, scores), &Proximal::score) - predicted_);
}

}  // namespace glmamp
