// Ways to hold rows out, and the fits without them.
#pragma once

#include "infer/risk/risk.hpp"

namespace glmamp {

using RowSet = Eigen::ArrayX<bool>;

Folds labelled_folds(const Vector& labels, const Vector& weights);
// In a random order, and with each class spread evenly.
Folds drawn_folds(const WeightedLoss& loss, Index count, std::uint64_t seed);
// A fold for each of these rows.
Folds single_rows(const RowSet& rows);

// Each row's linear predictor at one point of a path, from a fit that has not seen it.
struct Predictions {
  Vector values;
  bool solved = true;  // whether all those fits reached an optimum
};

// Fits the points without each fold in turn, and writes the predictions for its rows. With `scales_penalty`, the
// penalty shrinks with the weight that is left. A fold that holds all of a class leaves no fit at any penalty: its rows
// get NaN.
void refit(const Task& task, const WeightedLoss& loss, const Folds& folds, bool scales_penalty,
           std::span<const PathPoint> points, std::span<Predictions> predictions);

}  // namespace glmamp
