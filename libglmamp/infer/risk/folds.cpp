#include "infer/risk/folds.hpp"

#include <set>

#include "core/error.hpp"
#include "core/probe.hpp"

namespace glmamp {
namespace {

// Deals the rows out in a random order, one class after the other so that every fold has its share of each.
Vector drawn_labels(const WeightedLoss& loss, Index count, std::uint64_t seed) {
  const Index n = loss.y().size();
  Vector kinds = Vector::Zero(n);
  if (loss.traits().form == LossForm::margin) kinds = (loss.y().array() > 0).cast<double>();
  kinds = (loss.weights().array() > 0).select(kinds, 2);
  Vector labels(n);
  Index dealt = 0;
  for (int kind = 0; kind < 3; ++kind) {
    const Index own = (kinds.array() == kind).count();
    const auto all = static_cast<Index>(sum_ranks(own));
    for (Index i = 0, position = count_before(own); i < n; ++i) {
      if (kinds[i] == kind) labels[i] = (dealt + shuffled(position++, all, random_bits(kind, seed))) % count;
    }
    dealt += all;
  }
  return labels;
}

// More folds come closer to leaving one row out, and a small problem can afford them.
Index fold_count(Index rows, Index columns, Index points, const Validation& validation) {
  if (validation.fold_count > 0) return validation.fold_count;
  if (validation.method == Validation::Method::folds) return 10;
  return static_cast<Index>(std::max(10.0, 2e7 / (rows + 50.0) / (columns + 20.0) / points));
}

// Those of the rows with weight, on all ranks, in increasing order.
std::vector<double> distinct_labels(const Vector& labels, const Vector& weights) {
  std::set<double> own{infinity};
  for (Index i = 0; i < labels.size(); ++i) {
    if (weights[i] > 0) own.insert(labels[i]);
  }
  std::vector<double> all;
  while (true) {
    const double least = -max_ranks(-*own.begin());
    if (least == infinity) return all;
    all.push_back(least);
    own.erase(least);
  }
}

bool has_both_classes(const WeightedLoss& loss, const Vector& weights) {
  return dot_rows(weights, 1 + loss.y().array()) > 0 && dot_rows(weights, 1 - loss.y().array()) > 0;
}

}  // namespace

CrossValidation::CrossValidation(const Task& task, std::span<const Strength> strengths, const Validation& validation,
                                 const Judge& judge) {
  const WeightedLoss& loss = judge.loss();
  const Index n = loss.y().size();
  const Index count = fold_count(judge.total_rows(), task.storage->columns, std::ssize(strengths), validation);
  const bool given = validation.has_labels();
  const Vector labels = given ? Vector(as_vector(validation.labels)) : drawn_labels(loss, count, task.context->seed);
  const std::vector<double> folds = distinct_labels(labels, loss.weights());
  require(!given || folds.size() > 1, "folds has one label among the rows with weight, but needs at least two");

  predictors.setConstant(n, not_a_number);
  Matrix losses = Matrix::Zero(std::ssize(folds), std::ssize(strengths));
  Matrix mistakes = losses;
  Vector fold_weights = Vector::Zero(std::ssize(folds));
  for (Index fold = 0; fold < std::ssize(folds); ++fold) {
    const auto held_out = labels.array() == folds[fold];
    Vector weights = task.weights.empty() ? Vector::Ones(n) : Vector(as_vector(task.weights));
    weights = held_out.select(0, weights);
    // A fold that holds all of a class cannot be predicted, and is left out of the mean.
    if (folds.size() == 1 || (loss.traits().form == LossForm::margin && !has_both_classes(loss, weights))) {
      complete = false;
      continue;
    }
    fold_weights[fold] = sum_rows(held_out.select(loss.weights(), 0));
    const double kept = validation.scales_penalty ? 1 - fold_weights[fold] / judge.total_rows() : 1;
    const auto scaled = [&](Index k) { return Strength{kept * strengths[k].l1, kept * strengths[k].l2}; };
    Task training = task.at(scaled(0));
    training.weights = as_input(weights);
    Fitter fit(training);
    for (Index k = 0; k < std::ssize(strengths); ++k) {
      complete &= fit.solve(scaled(k)) != Outcome::no_finite_solution;
      const Vector all = fit.estimator().linear_predictor();
      losses(fold, k) = held_out.select(judge.losses(all), 0).sum();
      mistakes(fold, k) = held_out.select(judge.mistakes(all), 0).sum();
      predictors = held_out.select(all, predictors);
    }
  }
  for (Matrix* sums : {&losses, &mistakes}) add_ranks({sums->data(), static_cast<std::size_t>(sums->size())});
  const RankScope alone(nullptr);  // every rank now has every fold's sums
  for (Index k = 0; k < std::ssize(strengths); ++k)
    risks.push_back({mean_of(losses.col(k), fold_weights), mean_of(mistakes.col(k), fold_weights)});
}

}  // namespace glmamp
