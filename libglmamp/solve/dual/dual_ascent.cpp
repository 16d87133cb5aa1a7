#include "solve/dual/dual_ascent.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

constexpr Index visits_per_step = 5;  // to each row, on average

// How many steps cost as much as the method of multipliers would.
double affordable_steps(const Problem& problem) {
  const Design& design = problem.design;
  const double side = std::min(design.rows(), design.columns());
  if (square(side) * sizeof(float) > problem.context().memory_limit) return infinity;
  const double newton_step = cost::gram(side, design.columns(), sizeof(float)) + cost::cholesky(side, sizeof(float)) +
                             4 * design.product_cost();
  return 16 * newton_step / ((2 + visits_per_step) * design.product_cost());
}

}  // namespace

bool DualAscent::is_worth_trying(const Problem& problem) {
  const auto is_ridge = [](const ElasticNet& term) {
    return held_at_zero(term) || (term.l2 > 1e-30 && term.l2 < 1e30 && !term.has_kinks());
  };
  const std::span terms = std::span(problem.penalty.terms).subspan(problem.design.first_stored());
  return !problem.has_callbacks() && std::ranges::all_of(terms, is_ridge) && can_copy_rows(problem.design) &&
         problem.design.rows() > 500 && affordable_steps(problem) > 22;
}

DualAscent::DualAscent(const Problem& problem, const Vector& start)
    : problem_(problem), generator_(problem.context().seed), intercept_(problem.design.constant() * start[0]) {
  iterate_.u.setZero(problem.design.rows());
}

Outcome DualAscent::step() {
  if (!rows_) {
    if (!is_worth_trying(problem_)) return Outcome::diverged;
    inverse_ridge_ = Vector::NullaryExpr(problem_.design.columns(), [&](Index j) {
      return problem_.penalty.terms[j].l2 > 0 ? 1 / problem_.penalty.terms[j].l2 : 0;
    });
    rows_ = copy_rows(problem_.design, inverse_ridge_.cwiseSqrt());
    errors_.clear();
    refresh();
  }
  const Index n = problem_.design.rows();
  // The first sweep is over all rows, and wakes those that should move.
  std::vector<Index> rows = all_indices(n);
  for (Index visits = 0; visits < visits_per_step * n && !rows.empty(); sweep(rows)) visits += std::ssize(rows) + 16;
  const Vector c = refresh();
  iterate_.certificate = certify(problem_, iterate_, c);

  errors_.push_back(iterate_.certificate.error + std::abs(score_sum_ * intercept_));
  if (errors_.size() < 4) return Outcome::running;
  const double rate = std::cbrt(errors_.back() / errors_[errors_.size() - 4]);
  const double steps_needed = std::log(iterate_.certificate.aim / errors_.back()) / std::log(std::min(rate, 0.999));
  return steps_needed < 3 * affordable_steps(problem_) - errors_.size() ? Outcome::running : Outcome::diverged;
}

void DualAscent::sweep(std::vector<Index>& rows) {
  problem_.context().checkpoint();
  std::ranges::shuffle(rows, generator_);
  // The constraint then weighs about as much as a typical direction does.
  const double typical = rows_->squared_lengths()(rows).mean();
  const double stiffness = problem_.design.constant() == 0 ? 0 : 4 * typical / (std::ssize(rows) + 4);
  Vector& u = iterate_.u;
  const auto row_cost = static_cast<Index>(cost::vector_entry + problem_.design.product_cost() / u.size());
  Pace pace(problem_.context());
  std::size_t kept = 0;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Index i = rows[k];
    rows_->announce(Indices(rows).subspan(k + 1));
    for (const Vector* each : {&std::as_const(u), &std::as_const(anchor_), &rows_->squared_lengths(),
                               &problem_.loss->y(), &problem_.loss->weights()})
      __builtin_prefetch(each->data() + rows[std::min(k + 4, rows.size() - 1)]);
    pace(row_cost);
    const double step = std::max(rows_->squared_lengths()[i] + stiffness, 1e-12 * typical + 1e-200);
    const double point = anchor_[i] + rows_->dot(i) + intercept_ - stiffness * score_sum_ + step * u[i];
    Proximal map{};
    problem_.loss->prox({i, i + 1}, &point, step, &map);
    const double change = map.score - std::exchange(u[i], map.score);
    if (change != 0) rows_->add(i, -change);
    score_sum_ += change;
    if (change != 0 || map.slope == 0) rows[kept++] = i;
  }
  rows.resize(kept);
  intercept_ -= stiffness * score_sum_;
}

// Recomputes the coefficients and the predictors from the scores, in full precision. Returns X'u.
Vector DualAscent::refresh() {
  const Design& design = problem_.design;
  Vector c = iterate_.u.isZero(0) ? Vector(Vector::Zero(design.columns())) : design.adjoint(iterate_.u);
  iterate_.x = -inverse_ridge_.cwiseProduct(c);
  anchor_ = design.multiply(iterate_.x);
  if (design.constant() != 0) iterate_.x[0] = intercept_ / design.constant();
  iterate_.z = anchor_.array() + intercept_;
  score_sum_ = sum_rows(iterate_.u);
  rows_->clear();
  return c;
}

}  // namespace glmamp
