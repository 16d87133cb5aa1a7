#include "solve/newton/models/chooser.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// Below this size, copying the panels costs more than multiplying them, in either precision.
constexpr Index small_side = 128;

}  // namespace

std::optional<Vector> ModelChooser::minimise(const Vector& curvature, bool fleeting, Subproblem subproblem) {
  if (model_ && !iterative_) {
    const bool cheap_to_renew = direct_.cost < iteration_cost() && !same_rows(curvature, curvature_);
    if (cheap_to_renew || (model_->needs_double() && give_up_single())) drop();
  }
  if (!model_ || iterative_ || fleeting) choose(curvature, fleeting, subproblem);
  if (model_ && model_->needs_double() && give_up_single()) choose(curvature, fleeting, subproblem);
  if (!model_) return std::nullopt;

  fresh_ = same_rows(curvature, curvature_) && (!subproblem.kinks.empty() || subproblem.ridge == ridge_);
  subproblem.work_limit = fleeting ? 1.5 * direct_.cost : direct_.cost - sunk();
  subproblem.stiffness = fresh_ ? 1 : stiffness_;
  Vector minimiser = model_->minimise(subproblem);
  if (iterative_) iterative_work_ = model_->work() + (fleeting ? 0 : iterative_work_);
  if (model_->crawls()) passes_needed_ = 4 * direct_.cost / pass_cost(is_coarse());
  return minimiser;
}

bool ModelChooser::is_single_faster() const {
  return design_.columns() > small_side || (design_.columns() > 24 && design_.total_rows() > 5000);
}

ModelChooser::Factorisation ModelChooser::cheapest_factorisation(const Vector& curvature,
                                                                 const Subproblem& subproblem) const {
  const bool kinks = !subproblem.kinks.empty();
  const double rows = sum_rows((curvature.array() > 0).cast<double>());
  const double columns = design_.columns();
  const auto price = [&](double side, double depth, bool single) {
    const double bytes = single ? sizeof(float) : sizeof(double);
    if (!design_.has_entries() || square(side) * bytes > design_.context().memory_limit) return infinity;
    return cost::gram(side, depth, bytes) + cost::cholesky(side, bytes) + cost::fresh_byte * bytes * square(side);
  };
  const double typical = mean_rows(curvature);
  const bool in_range = typical > 1e-15 && typical < 1e15 && subproblem.ridge.maxCoeff() < 1e30;
  const bool worthwhile = is_single_faster() && !single_failed_;
  const bool single = in_range && (worthwhile || price(columns, rows, false) == infinity);
  const Factorisation by_columns{Side::columns, single, price(columns, rows, single)};
  if (kinks || columns <= small_side || is_spread()) return by_columns;

  // The row side loses as many digits as the ridge is smaller than the curvature, so it has to be clearly cheaper.
  const double least_ridge = subproblem.ridge.tail(columns - design_.first_stored()).minCoeff();
  const bool rows_single = single && least_ridge > 1e-3 * typical;
  const Factorisation by_rows{Side::rows, rows_single, price(rows, columns, rows_single)};
  return 1.2 * by_rows.cost < by_columns.cost ? by_rows : by_columns;
}

double ModelChooser::pass_cost(bool coarse) const {
  const double rows = design_.total_rows();
  const double entry = kinks_ ? cost::swept_entry(rows) : cost::coarse_entry;
  // Coordinate descent copies its columns out of a matrix that is stored by rows.
  const double share =
      kinks_ && !is_spread() && design_.storage().by_rows ? design_.columns() / (design_.storage().columns + 1.0) : 1;
  return (coarse ? entry * rows * design_.columns() : 2 * share * design_.product_cost()) +
         cost::vector_entry * (rows + design_.columns());
}

bool ModelChooser::should_iterate(bool fleeting, double price) const {
  const bool coarse = is_coarse();
  if (kinks_ && !(design_.can_extract() || (coarse && !is_spread()))) return false;
  if (!coarse) return sunk() + std::max(fleeting ? 4.0 : 30.0, passes_needed_) * pass_cost(false) < price;
  // Without a ridge there is no gap, and only a factor can vouch for a fit.
  const double products = fleeting || ridge_.maxCoeff() > 1e-8 ? 30 : 240;
  const double passes = kinks_ ? -4.5 * std::log(accuracy_) : products;
  // What is copied beyond these columns serves later working sets.
  const double copying = std::min(design_.coarse_cost(), cost::coarse_copy * design_.columns() * design_.total_rows());
  return sunk() + copying + std::max(passes, passes_needed_) * pass_cost(true) < price;
}

void ModelChooser::choose(const Vector& curvature, bool fleeting, const Subproblem& subproblem) {
  const bool had_factor = model_ && !iterative_;
  const Factorisation last = direct_;
  Vector last_curvature = std::exchange(curvature_, curvature);
  ridge_ = subproblem.ridge;
  accuracy_ = std::min(subproblem.accuracy, 0.03);
  stiffness_ = 1;
  wasted_ = 0;
  direct_ = cheapest_factorisation(curvature, subproblem);

  kinks_ = !subproblem.kinks.empty();
  iterative_ = should_iterate(fleeting, direct_.cost);
  const bool same_kind = had_factor && !iterative_ && last.single == direct_.single && last.side == direct_.side;
  if (same_kind && model_->renew(last_curvature, curvature, ridge_)) return;
  model_.reset();
  if (iterative_) {
    const bool coarse = is_coarse();
    model_ = kinks_ ? make_column_model(design_, curvature, pass_cost(coarse))
                    : make_krylov_model(design_, curvature, coarse, pass_cost(coarse));
  } else if (direct_.cost == infinity) {
    return;
  } else if (kinks_) {
    model_ = (direct_.single ? make_gram_model<float> : make_gram_model<double>)(design_, curvature);
  } else if (direct_.side == Side::rows) {
    model_ =
        (direct_.single ? make_row_factor_model<float> : make_row_factor_model<double>)(design_, curvature, ridge_);
  } else {
    model_ = (direct_.single ? make_factor_model<float> : make_factor_model<double>)(design_, curvature, ridge_);
  }
}

double ModelChooser::iteration_cost() const {
  const double solve = model_ && !iterative_ ? 2 * square(std::min(design_.total_rows(), design_.columns())) : 0;
  return 2 * design_.product_cost() + 3 * cost::vector_entry * (design_.total_rows() + design_.columns()) + solve;
}

void ModelChooser::report(const Vector& curvature, const Vector& dz, double contraction) {
  if (!model_ || iterative_) return;
  const auto [actual, modelled] = sums_ranks(curvature.dot(dz.cwiseAbs2()), curvature_.dot(dz.cwiseAbs2()));
  const double ratio = actual / modelled;
  // Small changes are not worth a new factor of the face.
  if (ratio > 0 && std::abs(std::log(ratio / stiffness_)) > 0.1) stiffness_ = std::clamp(ratio, 1e-3, 1e3);
  if (std::isnan(contraction)) return;
  // A new model would cut the gain by about 1e-4.
  wasted_ += iteration_cost() * std::clamp(1 - std::log(contraction) / std::log(1e-4), 0.0, 1.0);
  // If the curvature is right, only the precision can be to blame.
  const bool imprecise = contraction > 0.1 && std::abs(std::log(ratio)) < 0.05;
  if (wasted_ >= direct_.cost && (!fresh_ || (imprecise && give_up_single()))) drop();
}

void ModelChooser::follow(Indices kept, const Vector& curvature) {
  if (!model_) return;
  const double columns = design_.columns();
  const bool outgrown = !direct_.single && !single_failed_ && is_single_faster();
  const bool mostly_new = square(kept.size()) < square(columns) / 2 && !same_rows(curvature, curvature_);
  const auto price = [&](double side) {
    return cost::gram(side, design_.total_rows(), direct_.single ? sizeof(float) : sizeof(double));
  };
  if (iterative_ || outgrown || mostly_new || should_iterate(false, price(columns) - price(kept.size())) ||
      !model_->follow(kept))
    return drop();
  direct_.cost = price(columns);
}

}  // namespace glmamp
