#include "infer/risk/folds.hpp"

#include <map>

#include "core/error.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// Deals the rows out in a random order, one class after the other so that every fold has its share of each.
Vector drawn_labels(const WeightedLoss& loss, Index count, std::uint64_t seed) {
  const Index n = loss.y().size();
  Vector keys = random_probe(n, ~seed) + 1000 * (loss.weights().array() == 0).cast<double>().matrix();
  if (loss.traits().form == LossForm::margin) keys += 100 * loss.y();
  std::vector<Index> order = all_indices(n);
  std::ranges::sort(order, {}, [&](Index i) { return keys[i]; });
  Vector labels(n);
  for (Index k = 0; k < n; ++k) labels[order[k]] = k % count;
  return labels;
}

// More folds come closer to leaving one row out, and a small problem can afford them.
Index fold_count(const Task& task, Index points, const Validation& validation) {
  if (validation.fold_count > 0) return validation.fold_count;
  if (validation.method == Validation::Method::folds) return 10;
  return static_cast<Index>(
      std::max(10.0, 2e7 / (task.storage->rows + 50.0) / (task.storage->columns + 20.0) / points));
}

bool has_both_classes(const WeightedLoss& loss, const Vector& weights) {
  return dot_rows(weights, loss.y().cwiseMax(0)) > 0 && dot_rows(weights, loss.y().cwiseMin(0)) < 0;
}

}  // namespace

CrossValidation::CrossValidation(const Task& task, std::span<const Strength> strengths, const Validation& validation,
                                 const Judge& judge) {
  const WeightedLoss& loss = judge.loss();
  const Index n = loss.y().size();
  const Vector labels =
      validation.labels.empty()
          ? drawn_labels(loss, fold_count(task, std::ssize(strengths), validation), task.context->seed)
          : Vector(as_vector(validation.labels));
  std::map<double, Index> folds;
  for (Index i = 0; i < n; ++i) {
    if (loss.weights()[i] > 0) folds.emplace(labels[i], folds.size());
  }
  require(validation.labels.empty() || folds.size() > 1,
          "folds has one label among the rows with weight, but needs at least two");

  predictors.setConstant(n, not_a_number);
  Matrix losses = Matrix::Zero(std::ssize(folds), std::ssize(strengths));
  Matrix mistakes = losses;
  Vector fold_weights = Vector::Zero(std::ssize(folds));
  for (const auto& [label, fold] : folds) {
    const auto held_out = labels.array() == label;
    Vector weights = task.weights.empty() ? Vector::Ones(n) : Vector(as_vector(task.weights));
    weights = held_out.select(0, weights);
    // A fold that holds all of a class cannot be predicted, and is left out of the mean.
    if (folds.size() == 1 || (loss.traits().form == LossForm::margin && !has_both_classes(loss, weights))) continue;
    fold_weights[fold] = sum_rows(held_out.select(loss.weights(), 0));
    const double kept = 1 - fold_weights[fold] / n;
    const auto scaled = [&](Index k) { return Strength{kept * strengths[k].l1, kept * strengths[k].l2}; };
    Task training = task.at(scaled(0));
    training.weights = as_input(weights);
    Fitter fit(training);
    for (Index k = 0; k < std::ssize(strengths); ++k) {
      fit.solve(scaled(k));
      const Vector all = fit.estimator().linear_predictor();
      losses(fold, k) = sum_rows(held_out.select(judge.losses(all), 0));
      mistakes(fold, k) = sum_rows(held_out.select(judge.mistakes(all), 0));
      predictors = held_out.select(all, predictors);
    }
  }
  for (Index k = 0; k < std::ssize(strengths); ++k)
    risks.push_back({mean_of(losses.col(k), fold_weights), mean_of(mistakes.col(k), fold_weights)});
}

}  // namespace glmamp
