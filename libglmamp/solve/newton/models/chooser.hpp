// Keeps the quadratic model for a run of Newton steps, and decides from the cost model when to make which.
#pragma once

#include <optional>

#include "solve/newton/models/model.hpp"

namespace glmamp {

class ModelChooser {
 public:
  explicit ModelChooser(const Design& design) : design_(design) {}

  // Minimises the subproblem under the present model or a new one. Returns nothing if no model fits in memory.
  std::optional<Vector> minimise(const Vector& curvature, Subproblem subproblem);

  // A step under an old curvature has cut the predicted gain by `contraction`. Once such steps have wasted as much
  // work as a new model takes, the model is dropped.
  void report(double contraction);
  // Of a step under the present model.
  double iteration_cost() const;
  void drop() { model_.reset(); }
  void follow(Indices kept);

  // Whether the last step used the curvature that it was given.
  bool was_fresh() const { return fresh_; }
  double doubt() const { return model_ ? model_->doubt() : infinity; }

 private:
  void choose(const Vector& curvature, const Subproblem& subproblem);

  const Design& design_;
  std::unique_ptr<QuadraticModel> model_;
  Vector curvature_, ridge_;  // what the model was made from
  bool iterative_ = false, single_ = false, fresh_ = false;
  bool single_failed_ = false;
  double direct_cost_ = 0;  // of a factorised model; infinite if none fits
  double wasted_ = 0;
  double iterative_work_ = 0;  // since the last factorised model
};

}  // namespace glmamp
