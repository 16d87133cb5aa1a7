// Cross-validation by refitting.
#pragma once

#include "core/rows.hpp"
#include "infer/risk/risk.hpp"

namespace glmamp {

struct Validation {
  enum class Method { automatic, leave_one_out, folds, none };
  Method method;
  In labels;                   // empty to draw `fold_count` folds
  Index fold_count;            // 0 for the default
  bool scales_penalty = true;  // to the weight that a fold leaves

  // Leaves each row out in earnest.
  static Validation by_refits(Index rows) { return {Method::folds, {}, rows, false}; }

  bool has_labels() const { return any_rank(!labels.empty()); }
  bool wants_leverages() const {
    return method == Method::leave_one_out || (method == Method::automatic && !has_labels());
  }
};

struct CrossValidation {
  // Refits at each strength. The task's start serves the first.
  CrossValidation(const Task& task, std::span<const Strength> strengths, const Validation& validation,
                  const Judge& judge);

  std::vector<Risk> risks;
  Vector predictors;     // at the last strength
  bool complete = true;  // whether every fold had a finite fit
};

}  // namespace glmamp
