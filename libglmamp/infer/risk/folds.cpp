#include "infer/risk/folds.hpp"

#include <set>

#include "core/error.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

bool lacks_a_class(const WeightedLoss& loss, const Vector& weights) {
  return loss.traits().form == LossForm::margin &&
         !(dot_rows(weights, 1 + loss.y().array()) > 0 && dot_rows(weights, 1 - loss.y().array()) > 0);
}

}  // namespace

Folds labelled_folds(const Vector& labels, const Vector& weights) {
  std::set<double> own{infinity};
  for (Index i = 0; i < labels.size(); ++i) {
    if (weights[i] > 0) own.insert(labels[i]);
  }
  Folds folds{Eigen::ArrayXi::Constant(labels.size(), Folds::none)};
  for (double least = 0; (least = -max_ranks(-*own.begin())) < infinity; own.erase(least))
    folds.of_row = (labels.array() == least).select(static_cast<int>(folds.count++), folds.of_row);
  require(folds.count > 1, "folds has one label among the rows with weight, but needs at least two");
  return folds;
}

Folds drawn_folds(const WeightedLoss& loss, Index count, std::uint64_t seed) {
  const Index n = loss.y().size();
  Vector kinds = Vector::Zero(n);
  if (loss.traits().form == LossForm::margin) kinds = (loss.y().array() > 0).cast<double>();
  kinds = (loss.weights().array() > 0).select(kinds, 2);
  Folds folds{Eigen::ArrayXi(n), std::min(count, static_cast<Index>(sum_ranks((kinds.array() < 2).count())))};
  Index dealt = 0;
  for (int kind = 0; kind < 3; ++kind) {
    const Index own = (kinds.array() == kind).count();
    const auto all = static_cast<Index>(sum_ranks(own));
    for (Index i = 0, position = count_before(own); i < n; ++i) {
      if (kinds[i] == kind)
        folds.of_row[i] = static_cast<int>((dealt + shuffled(position++, all, random_bits(kind, seed))) % folds.count);
    }
    dealt += all;
  }
  return folds;
}

Folds single_rows(const RowSet& rows) {
  Folds folds{Eigen::ArrayXi(rows.size()), static_cast<Index>(sum_ranks(rows.count()))};
  auto next = static_cast<int>(count_before(rows.count()));
  for (Index i = 0; i < rows.size(); ++i) folds.of_row[i] = rows[i] ? next++ : Folds::none;
  return folds;
}

void refit(const Task& task, const WeightedLoss& loss, const Folds& folds, bool scales_penalty,
           std::span<const PathPoint> points, std::span<Predictions> predictions) {
  const Coefficients start = points.front().coefficients(task.storage->columns);
  const Vector all_weights = task.weights.empty() ? Vector::Ones(loss.y().size()) : Vector(as_vector(task.weights));
  for (int fold = 0; fold < folds.count; ++fold) {
    const RowSet held_out = folds.of_row == fold;
    const Vector weights = held_out.select(0, all_weights);
    const double kept = sum_rows(weights) / sum_rows(all_weights);
    if (kept == 0 || lacks_a_class(loss, weights)) {
      for (Predictions& each : predictions) each.values = held_out.select(not_a_number, each.values);
      continue;
    }
    const auto scaled = [share = scales_penalty ? kept : 1](const PathPoint& point) {
      return Strength{share * point.strength.l1, share * point.strength.l2};
    };
    Task training = task.at(scaled(points.front())).starting_from(start);
    training.weights = as_input(weights);
    Fitter fit(training);
    for (std::size_t k = 0; k < points.size(); ++k) {
      predictions[k].solved = predictions[k].solved && is_finished(fit.solve(scaled(points[k])));
      predictions[k].values = held_out.select(fit.estimator().linear_predictor(), predictions[k].values);
    }
  }
}

}  // namespace glmamp
