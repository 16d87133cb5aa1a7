#include "solve/newton/escape_watch.hpp"

#include "core/rows.hpp"
#include "solve/problem/escape.hpp"

namespace glmamp {

bool EscapeWatch::observe(const Problem& problem, const Step& step) {
  const Vector& weights = problem.loss->weights();
  const auto largest_move = [&](const Vector& change) {
    return max_rows((weights.array() > 0).select(change.cwiseAbs(), 0));
  };
  const double move = largest_move(step.dz);
  const double typical = mean_rows(weights.cwiseMax(step.row_curvature));
  const Index n = problem.design.total_rows();

  // Beyond this the curvature along d is lost in the Hessian's rounding, and nothing more can be learnt.
  const bool flat = step.decrement < 1e-7 * typical * square(std::min(move, 10.0)) &&
                    (step.x.size() >= n || step.decrement < 1e-11 * typical * step.d.squaredNorm());
  may_be_escaping_ = !step.fresh || move > 0.25;
  has_escaped_ = is_escape_route(problem, step.x, step.z, 1e-9) ||
                 is_escape_route(problem, step.d, step.dz, step.fresh && move > 0.25 && flat ? 1e-2 : 1e-9);
  if (step.decrement >= 1e-2 * std::max(problem.tolerance, 1e-6) * typical * n) return false;

  // Steps also shorten when the curvature sinks below the model's shift. The way since the gains ended shows that.
  if (!plateau_) plateau_ = {step.x, step.z};
  if (may_be_escaping_) return true;
  const double curvature = dot_rows(step.row_curvature, step.dz.cwiseAbs2()) + step.ridge.dot(step.d.cwiseAbs2());
  const Vector way = step.z - plateau_->second;
  if (curvature < step.decrement / 2 && largest_move(way) > 3)
    has_escaped_ |= is_escape_route(problem, step.x - plateau_->first, way, 1e-3);
  return true;
}

}  // namespace glmamp
