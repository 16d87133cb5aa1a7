#include "solve/problem/resolution.hpp"

#include "core/rows.hpp"
#include "design/moments.hpp"

namespace glmamp {

bool is_swamped_by_flat_rows(const Problem& problem, const Iterate& at) {
  const WeightedLoss& loss = *problem.loss;
  const Design& design = problem.design;
  const bool counts = loss.traits().form == LossForm::count;
  if (!(counts || loss.traits().form == LossForm::margin) || !design.has_entries()) return false;
  const Vector losses = loss.values(at.z);
  const auto is_flat = losses.array() < 1e-3 * loss.weights().array() && (loss.y().array() == 0) == counts;
  const Vector weights = is_flat.select(0, loss.weights());
  const double total = sum_rows(weights);
  if (total == 0 || same_rows(weights, loss.weights())) return false;
  const Moments moments = column_moments(design.context(), design.storage(), weights, true);
  for (Index k = 0; k < design.scales().size(); ++k) {
    const double spread = std::sqrt(design.total_rows()) * moments.deviation[design.stored()[k]] * design.scales()[k];
    if (spread > 0 && spread < 1e-7 * problem.column_lengths[design.first_stored() + k]) return true;
  }
  return false;
}

}  // namespace glmamp
