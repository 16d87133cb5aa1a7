#include "solve/newton/models/chooser.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {

std::optional<Vector> ModelChooser::minimise(const Vector& curvature, Subproblem subproblem) {
  const bool outdated = model_ && curvature != curvature_ && direct_cost_ < iteration_cost();
  if (model_ && model_->needs_double() && !std::exchange(single_failed_, true)) drop();
  if (!model_ || iterative_ || outdated) choose(curvature, subproblem);
  if (model_ && model_->needs_double() && !std::exchange(single_failed_, true)) choose(curvature, subproblem);
  if (!model_) return std::nullopt;
  fresh_ = curvature == curvature_ && (!subproblem.kinks.empty() || subproblem.ridge == ridge_);
  subproblem.work_limit = direct_cost_ - iterative_work_;
  Vector minimiser = model_->minimise(subproblem);
  iterative_work_ += model_->work();
  return minimiser;
}

void ModelChooser::choose(const Vector& curvature, const Subproblem& subproblem) {
  model_.reset();
  curvature_ = curvature;
  ridge_ = subproblem.ridge;
  wasted_ = 0;

  const bool kinks = !subproblem.kinks.empty();
  const double rows = sum_rows((curvature.array() > 0).cast<double>());
  const double columns = design_.columns();
  const double limit = design_.context().memory_limit;
  const auto price = [&](double side, double depth, double bytes) {
    if (!design_.has_entries() || square(side) * bytes > limit) return infinity;
    return cost::gram(side, depth, bytes) + (kinks ? 0 : cost::cholesky(side, bytes));
  };
  // Single precision halves the price, which matters only where the product outweighs copying the panels.
  const double typical = sum_rows(curvature) / curvature.size();
  const bool in_range = typical > 1e-15 && typical < 1e15 && subproblem.ridge.maxCoeff() < 1e30;
  const bool worthwhile = columns > 128 && !single_failed_;
  single_ = in_range && (worthwhile || price(columns, rows, sizeof(double)) == infinity);
  const double column_cost = price(columns, rows, single_ ? sizeof(float) : sizeof(double));
  // The row side is the less accurate, so it has to be clearly cheaper.
  const double row_cost = kinks || columns <= 128 ? infinity : 1.5 * price(rows, columns, sizeof(double));
  direct_cost_ = std::min(column_cost, row_cost);

  // Iterate for as long as that has cost less than factorising would.

  const bool sparse =
      design_.storage().kind == Storage::Kind::sparse && design_.rows() <= std::numeric_limits<std::uint32_t>::max();
  const bool can_iterate = !kinks || (sparse && 12 * design_.product_cost() / cost::sparse_entry <= limit);
  iterative_ = can_iterate && iterative_work_ + 30 * iteration_cost() < direct_cost_;
  if (iterative_) {
    single_ = false;
    model_ = kinks ? make_sparse_model(design_, curvature) : make_krylov_model(design_, curvature);
  } else if (direct_cost_ == infinity) {
    return;
  } else if (kinks) {
    model_ = single_ ? make_gram_model<float>(design_, curvature) : make_gram_model<double>(design_, curvature);
  } else if (row_cost < column_cost) {
    single_ = false;
    model_ = make_row_factor_model(design_, curvature, ridge_);
  } else {
    model_ = single_ ? make_factor_model<float>(design_, curvature, ridge_)
                     : make_factor_model<double>(design_, curvature, ridge_);
  }
}

double ModelChooser::iteration_cost() const {
  const double solve = model_ && !iterative_ ? 2 * square(std::min(design_.rows(), design_.columns())) : 0;
  return 2 * design_.product_cost() + 3 * cost::vector_entry * (design_.rows() + design_.columns()) + solve;
}

void ModelChooser::report(double contraction) {
  if (!model_ || iterative_) return;
  // A new model would cut the gain by about 1e-4.
  wasted_ += iteration_cost() * std::clamp(1 - std::log(contraction) / std::log(1e-4), 0.0, 1.0);
  if (wasted_ < direct_cost_) return;
  // If the curvature is right, only the precision can be to blame.
  const bool too_coarse = fresh_ && single_ && contraction > 0.1 && !std::exchange(single_failed_, true);
  if (!fresh_ || too_coarse) drop();
}

void ModelChooser::follow(Indices kept) {
  if (model_ && !model_->follow(kept)) drop();
  if (model_) direct_cost_ = cost::gram(design_.columns(), design_.rows(), single_ ? sizeof(float) : sizeof(double));
}

}  // namespace glmamp
