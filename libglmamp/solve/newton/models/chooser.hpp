// Keeps the quadratic model for a run of Newton steps, and decides from the cost model when to make which.
//
// Each decision is one of renting against buying: a cheap way goes on until it has cost as much as the dear one would.
#pragma once

#include <optional>

#include "design/gram.hpp"
#include "solve/newton/models/model.hpp"

namespace glmamp {

class ModelChooser {
 public:
  ModelChooser(const Design& design, bool may_be_coarse) : design_(design), may_be_coarse_(may_be_coarse) {}

  // Minimises the subproblem under the present model or a new one. Returns nothing if no model fits in memory.
  // `fleeting` says that the next step's curvature will be very different.
  std::optional<Vector> minimise(const Vector& curvature, bool fleeting, Subproblem subproblem);

  // The last step moved the predictors along dz, and cut the predicted gain by `contraction` (NaN if unknown).
  void report(const Vector& curvature, const Vector& dz, double contraction);
  void drop() { model_.reset(); }
  void follow(Indices kept, const Vector& curvature);

  // Whether the last step used the curvature that it was given.
  bool was_fresh() const { return fresh_; }
  // Whether the next step will give up iterating, and make a factor.
  bool is_about_to_buy() const { return iterative_ && !should_iterate(false, direct_.cost); }

  bool is_iterative() const { return iterative_; }
  std::optional<Vector> take_image() { return model_->take_image(); }
  double doubt() const { return model_ ? model_->doubt() : infinity; }
  // Of a step under the present model.
  double iteration_cost() const;

 private:
  struct Factorisation {
    Side side;
    bool single;
    double cost;  // infinite if it does not fit in memory
  };

  bool is_single_faster() const;
  Factorisation cheapest_factorisation(const Vector& curvature, const Subproblem& subproblem) const;
  // Of one product with the Hessian, or one sweep over the columns.
  double pass_cost(bool coarse) const;
  // Whether iterating promises to cost less than `price`.
  bool should_iterate(bool fleeting, double price) const;
  // A Gram matrix would have had to grow with the working set, and saved less.
  double sunk() const { return kinks_ ? iterative_work_ / 2 : iterative_work_; }
  bool is_coarse() const { return may_be_coarse_ && direct_.single && design_.coarse_cost() < infinity; }
  void choose(const Vector& curvature, bool fleeting, const Subproblem& subproblem);
  bool give_up_single() { return direct_.single && !std::exchange(single_failed_, true); }

  const Design& design_;
  bool may_be_coarse_;
  std::unique_ptr<QuadraticModel> model_;
  Vector curvature_, ridge_;  // what the model was made from
  double accuracy_ = 1;       // and what was asked of it
  double stiffness_ = 1;      // the true curvature over the model's, along the last step
  Factorisation direct_{};
  bool kinks_ = false, iterative_ = false, fresh_ = false, single_failed_ = false;
  double wasted_ = 0;          // on steps under an outdated factorisation
  double iterative_work_ = 0;  // that a factorisation would have saved
  double passes_needed_ = 0;   // at least, if iterating has crawled
};

}  // namespace glmamp
