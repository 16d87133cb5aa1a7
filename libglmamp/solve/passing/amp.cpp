#include "solve/passing/amp.hpp"

#include "core/cost.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"
#include "design/coarse.hpp"

namespace glmamp {
namespace {

// What a Newton method would cost instead, in passes over the design.
double passes_for_newton(const Problem& problem) {
  const double side = std::min(problem.design.total_rows(), problem.design.columns());
  const double depth = std::max(problem.design.total_rows(), problem.design.columns());
  const double pass = problem.design.product_cost() + 3 * cost::vector_entry * (side + depth);
  const double iterations = problem.loss->traits().quadratic ? 4 : 16;
  return (cost::gram(side, depth, sizeof(float)) + cost::cholesky(side, sizeof(float))) / pass + iterations;
}

bool goes_by_rows(const Design& design) { return design.storage().by_rows || is_spread(); }

}  // namespace

bool Amp::is_worth_trying(const Problem& problem) {
  if (!problem.design.has_entries()) return true;
  // A working set reads only a few of the columns. The test for separation needs a Hessian in any case.
  if (problem.penalty.has_kinks() || problem.may_escape()) return false;
  // Its averages need many entries in each column.
  if (problem.design.product_cost() < 20 * cost::sparse_entry * problem.design.columns() && !problem.design.is_dense())
    return false;
  const bool underdetermined = !problem.has_gap() && problem.design.columns() >= problem.design.total_rows();
  return !underdetermined && passes_for_newton(problem) > 22;
}

Amp::Amp(const Problem& problem, const Vector& start)
    : problem_(problem),
      x_(start.size(), problem.has_gap() ? 1 : 2),
      row_maps_(problem.design.rows()),
      column_maps_(start.size()),
      coarse_(problem.design.coarse_cost() < infinity) {
  x_.col(0) = start;
  if (x_.cols() > 1) x_.col(1) = random_probe(start.size(), problem.context().seed);
  u_.setZero(problem.design.rows(), x_.cols());
  z_ = u_;
  z_.col(0) = problem.design.multiply(start);

  // The first b solves its own recursion at the start, as Donoho and Montanari's b_t does.
  Derivatives at_start;
  problem.loss->derivatives(z_.col(0), at_start);
  const double share = std::min(static_cast<double>(start.size()) / problem.design.total_rows(), 0.5);
  b_ = share / (1 - share) / mean_rows(at_start.second);
  // The coarse copy's sums are in single precision.
  const double size = norm_rows(at_start.first);
  coarse_ &= size > 1e-10 && size < 1e10 && b_ > 1e-10 && b_ < 1e10;
}

void Amp::update_rows(Range rows, Matrix& predictors) {
  const auto own = [&](Matrix& vectors) { return vectors.middleRows(rows.begin, rows.size()); };
  own(z_) = own(predictors);
  own(u_) = own(z_) + b_ * own(u_);
  if (rows.size() == u_.rows()) {
    row_maps_ = problem_.loss->prox(u_.col(0), b_);
  } else {
    problem_.loss->prox(rows, &u_(rows.begin, 0), b_, &row_maps_[rows.begin]);
  }
  for (Index i = rows.begin; i < rows.end; ++i) {
    u_(i, 0) = row_maps_[i].score;
    if (u_.cols() > 1) u_(i, 1) *= row_maps_[i].curvature;
  }
  own(predictors) = own(u_);
}

void Amp::update_columns(Range columns, Matrix& correlations) {
  const auto own = [&](Matrix& vectors) { return vectors.middleRows(columns.begin, columns.size()); };
  own(c_) = own(correlations);
  own(x_) -= own(c_) / precision_;
  problem_.penalty.prox(columns, &x_(columns.begin, 0), 1 / precision_, &column_maps_[columns.begin]);
  for (Index j = columns.begin; j < columns.end; ++j) {
    x_(j, 0) = column_maps_[j].point;
    if (x_.cols() > 1) x_(j, 1) *= column_maps_[j].slope;
  }
  own(correlations) = own(x_);
}

// The two halves alternate. The layout decides which of them sits between the two products of a pass.
void Amp::sweep(const Design& design) {
  const auto settle_rows = [&] { precision_ = mean_rows(field(row_maps_, &Proximal::curvature)); };
  const auto settle_columns = [&] {
    b_ = std::max(field(column_maps_, &Proximal::slope).sum(), 0.5) / (design.total_rows() * precision_);
  };
  Matrix middle;
  const bool by_rows = goes_by_rows(design);
  if (by_rows) {
    if (columns_due_) {
      update_columns({0, design.columns()}, middle = c_);
      settle_columns();
    }
    design.sweep_rows(x_, middle, c_, [&](Range rows) { update_rows(rows, middle); }, true);
    settle_rows();
  } else {
    if (!columns_due_) {
      update_rows({0, design.rows()}, middle = z_);
      settle_rows();
    }
    c_.resizeLike(x_);
    design.sweep_columns(u_, middle, z_, [&](Range columns) { update_columns(columns, middle); }, true);
    settle_columns();
  }
  columns_due_ = by_rows;
}

// `telling` says whether x's move comes from the correlations of this design.
void Amp::advance(const Design& design, bool telling) {
  const Matrix before = x_;
  sweep(design);
  if (const double move = (x_.col(0) - before.col(0)).norm(); telling && (move != 0 || !moves_.empty()))
    moves_.push_back(move);
  if (telling && x_.cols() > 1) probe_rate_ = x_.col(1).norm() / before.col(1).norm();
  iterate_ = {x_.col(0), z_.col(0), u_.col(0), {}};
  iterate_.certificate =
      certify(problem_, iterate_, c_.col(0), telling ? probe_evidence() : Evidence{.escaping = problem_.may_escape()});
}

// Returns whether the iteration still contracts.
bool Amp::advance_coarsely() {
  const Design coarse = problem_.design.coarse_copy()->of(problem_.design);
  for (Index count = 0; coarse_ && count < 20; ++count) {
    advance(coarse, true);
    if (!is_contracting()) return false;
    const bool at_its_limit = !moves_.empty() && moves_.back() < 1e-5 * x_.col(0).norm();
    coarse_ = !at_its_limit && iterate_.certificate.error > 2 * iterate_.certificate.aim;
  }

  return true;
}

Outcome Amp::step() {
  if (!(b_ > 0 && b_ < infinity)) return Outcome::diverged;
  const bool began_coarse = coarse_;
  const bool contracts = !coarse_ || advance_coarsely();
  // A few steps are not worth the exact pass that their result needs.
  if (!contracts && moves_.size() < 6) {
    iterate_ = {};
    return Outcome::diverged;
  }
  // A pass by rows moves x first, and so by what the coarse copy said.
  advance(problem_.design, !began_coarse || !goes_by_rows(problem_.design));
  // The design's own fixed point is a little further on.
  if (began_coarse && !coarse_) moves_.clear();
  return contracts && is_contracting() ? Outcome::running : Outcome::diverged;
}

// A flat direction would keep its standard normal share of the probe, and so pass once in a thousand times.
bool Amp::has_shown_curvature() const { return !problem_.may_escape() && x_.cols() > 1 && x_.col(1).norm() < 1e-3; }

Evidence Amp::probe_evidence() const {
  if (problem_.may_escape()) return {.escaping = true};
  if (!has_shown_curvature() || moves_.empty() || !(probe_rate_ < 0.9)) return {};
  return {.free_error = 4 * precision_ * square(moves_.back() / (1 - probe_rate_))};
}

bool Amp::is_contracting() const {
  if (!std::isfinite(iterate_.certificate.objective) || !(b_ > 0 && b_ < infinity)) return false;
  const Index steps = std::ssize(moves_);
  if (steps < 2) return true;
  if (moves_.back() > 2 * moves_.front()) return false;
  // With kinks, the first steps search for the support and need not shrink.
  const Index window = problem_.penalty.has_kinks() ? 12 : 3;
  if (steps <= window) return true;
  double rate = std::pow(moves_.back() / moves_[steps - 1 - window], 1.0 / window);
  if (x_.cols() > 1 && x_.col(1).norm() >= 1e-3) rate = std::max(rate, probe_rate_);
  const double passes_needed = std::log(1e-4) / std::log(rate);
  return rate < 0.97 && passes_needed < steps + 1.5 * passes_for_newton(problem_);
}

}  // namespace glmamp
