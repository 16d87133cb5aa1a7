#include "infer/risk/homotopy.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"
#include "design/gram.hpp"
#include "infer/hessian.hpp"

namespace glmamp {
namespace {

using Term = Homotopy::Term;
using Array = Eigen::ArrayXd;

Index column_count(const Fitter& fit, const LocalModel& model) {
  const Index spare = fit.problem().loss->traits().smooth ? 30 : 200;
  return std::min(fit.problem().design.columns(), 3 * model.curvature.design.columns() + spare);
}

double pivots_cost(double terms, double pivots) { return terms * (pivots + 1) * (5 + pivots / 4); }

// A ratio of distances to scores that is typical of the rows.
double typical_step(const Fitter& fit, const LocalModel& model) {
  const WeightedLoss& loss = *fit.problem().loss;
  if (loss.traits().smooth) return loss.y().size() / sum_rows(model.curvature.rows);
  const double n = loss.y().size();
  double distance = quantile_rows((loss.y() - fit.iterate().z).cwiseAbs(), loss.weights(), 0.9);
  // When nearly all rows are on the kink, the coefficients are what is away from one.
  const Vector sizes = fit.iterate().x(model.curvature.active).cwiseAbs();
  if (sizes.size() > 0.8 * n) distance = std::max(distance, sizes.mean() / 4);
  return distance * std::sqrt(n) / loss.score_norm(model.scores);
}

Term row_term(const Fitter& fit, const LocalModel& model, Index i, double step) {
  const WeightedLoss& loss = *fit.problem().loss;
  const double weight = loss.weights()[i];
  const std::vector<double> kinks = loss.function().kinks(loss.y()[i], step * weight);
  if (kinks.empty() || weight == 0)
    return {{-infinity, infinity, infinity, infinity}, {0, step * model.curvature.rows[i]}};
  const Vector& offset = fit.estimator().response().offset;
  const double place = fit.iterate().z[i] + (offset.size() > 0 ? offset[i] : 0) + step * model.scores[i];
  return {{-infinity, kinks[0] - place, kinks[1] - place, infinity},
          {loss.traits().smooth ? step * weight : infinity, 0}};
}

Term coefficient_term(const ElasticNet& penalty, double place, double step) {
  const auto corner = [&](double x, double side) {
    return std::isinf(x) ? x : x + step * (penalty.l2 * x + std::copysign(penalty.l1, x != 0 ? x : side)) - place;
  };
  const double first = corner(penalty.lower, 1);
  const double last = corner(penalty.upper, -1);
  const std::array curvatures{infinity, step * penalty.l2};
  if (penalty.lower == penalty.upper) return {{infinity, infinity, infinity, infinity}, curvatures};
  if (penalty.l1 > 0 && penalty.lower < 0 && penalty.upper > 0)
    return {{first, corner(0, -1), corner(0, 1), last}, curvatures};
  return {{first, last, infinity, infinity}, curvatures};
}

// The piece that each term is on, and how far it may go up and down before it leaves it.
struct Pieces {
  explicit Pieces(std::span<const Term> terms)
      : terms(terms), numbers(terms.size()), up(terms.size()), down(terms.size()), curvatures(terms.size()) {
    for (Index m = 0; m < up.size(); ++m)
      enter(m, std::ranges::lower_bound(terms[m].corners, 0) - terms[m].corners.begin(), 0);
  }

  void enter(Index m, Index piece, double place) {
    numbers[m] = piece;
    up[m] = piece < 4 ? terms[m].corners[piece] - place : infinity;
    down[m] = piece > 0 ? place - terms[m].corners[piece - 1] : infinity;
    curvatures[m] = terms[m].curvatures[piece % 2];
  }

  void cross(Index m, bool upwards) {
    const Index corner = numbers[m] - (upwards ? 0 : 1);
    enter(m, corner + (upwards ? 1 : 0), terms[m].corners[corner]);
  }

  // The first term to reach a corner at these speeds, if any does before `time`, which it then shortens.
  Index first_to_leave(const Array& speeds, double& time) const {
    Index first = -1;
    for (Index m = 0; m < speeds.size(); ++m) {
      const double travel = time * speeds[m];
      if (std::max(travel - up[m], -travel - down[m]) > 0 && speeds[m] != 0)
        first = m, time = std::max(speeds[m] > 0 ? up[m] : down[m], 0.0) / std::abs(speeds[m]);
    }
    return first;
  }

  std::span<const Term> terms;
  std::vector<Index> numbers;
  Array up, down, curvatures;
};

// A H^-1 A', where A is the design above an identity: how each term's variable responds to a force on each other's.
Matrix responses(const Design& design, const Array& curvatures) {
  const Index n = design.rows();
  const Index k = design.columns();
  Matrix all(n + k, k);
  const Block<double> block{all.data(), n + k, k, n + k};
  copy_rows(design, WeightedRows(Vector::Ones(n)).scaled(), block.part({0, n}, {0, k}));
  all.bottomRows(k).setIdentity();
  Matrix weighted = curvatures.sqrt().matrix().asDiagonal() * all;
  const Buffer<double> factor(k, k);
  blas::syrk<double>(1, blas::Op::transposed, {weighted.data(), n + k, k, n + k}, 0, factor.all());
  if (!cholesky::extend(design.context(), factor.all(), 0)) return {};
  blas::trsm(factor.all(), block);
  Matrix result(n + k, n + k);
  blas::gemm<double>(1, blas::Op::plain, block, blas::Op::transposed, block, 0, {result.data(), n + k, n + k, n + k});
  return result;
}

// Each corner changes one curvature, and so the responses by a matrix of rank one.
class Follower {
 public:
  Follower(const Design& design, std::span<const Term> terms)
      : start_(terms),
        responses_(responses(design, start_.curvatures)),
        changes_(terms.size(), std::min<Index>(std::ssize(terms) + 20, 500)),
        factors_(changes_.cols()) {}

  // How far the row's predictor moves until a force on it has cancelled its own pull; NaN if the path is lost.
  double distance(Index row, double pull) {
    if (responses_.size() == 0) return not_a_number;
    Pieces pieces = start_;
    pieces.up[row] = pieces.down[row] = infinity;
    const double sign = std::copysign(1.0, pull);
    Array direction = responses_.col(row);
    Array speeds;
    double left = std::abs(pull);
    double moved = 0;
    for (crossed_.clear(); std::ssize(crossed_) < changes_.cols();) {
      const double slack = std::max(1 - pieces.curvatures[row] * direction[row], 1e-15);
      double force = left / slack;
      speeds = sign * (1 + pieces.curvatures) * direction;
      const Index m = pieces.first_to_leave(speeds, force);
      moved += force * direction[row];
      if (m < 0) {
        work += pivots_cost(speeds.size(), crossed_.size());
        // The force's work must be what the terms store, which rounding errors would betray.
        const double stored = (pieces.curvatures * direction.square()).sum();
        return slack > 1e-13 && std::abs(stored / direction[row] - 1) < 1e-3 ? sign * moved : not_a_number;
      }
      left -= force * slack;
      pieces.up -= force * speeds;
      pieces.down += force * speeds;
      const double before = pieces.curvatures[m];
      pieces.cross(m, speeds[m] > 0);
      stiffen(m, pieces.curvatures[m] - before, direction);
    }
    return not_a_number;
  }

  double work = 0;

 private:
  // Term m's own responses are only rescaled. Storing them afresh avoids a difference that would lose most digits.
  void stiffen(Index m, double rise, Array& direction) {
    const Index count = std::ssize(crossed_);
    auto column = changes_.col(count);
    auto earlier = changes_.leftCols(count);
    column = responses_.col(m);
    for (const auto& [term, own] : crossed_) {
      if (term == m) column.setZero();
      column[term] = term == m ? own : 0;
    }
    column.noalias() -= earlier * earlier.row(m).transpose().cwiseProduct(factors_.head(count)).eval();
    factors_[count] = rise / (1 + rise * column[m]);
    earlier.row(m).setZero();
    column[m] = -1 / rise;
    crossed_.emplace_back(m, 1 / rise);
    const double share = factors_[count] * std::exchange(direction[m], 0);
    direction -= share * column.array();
  }

  Pieces start_;
  // The responses now are those at the start, less each change times its factor and its transpose. The row and column
  // of a term that has crossed a corner start afresh, from one number on the diagonal.
  Matrix responses_, changes_;
  Vector factors_;
  std::vector<std::pair<Index, double>> crossed_;
};

}  // namespace

Homotopy::Homotopy(const Fitter& fit, const LocalModel& model, const Vector& guesses)
    : predictors_(fit.estimator().linear_predictor()),
      scores_(model.scores),
      guesses_(guesses.size() > 0 ? guesses : model.scores),
      step_(typical_step(fit, model)) {
  const Problem& problem = fit.problem();
  for (Index i = 0; i < scores_.size(); ++i) terms_.push_back(row_term(fit, model, i, step_));

  const Vector& x = fit.iterate().x;
  const Vector places = x - step_ * problem.design.adjoint(scores_);
  const auto term = [&](Index j) { return coefficient_term(problem.penalty.terms[j], places[j], step_); };
  const Vector slacks = Vector::NullaryExpr(x.size(), [&](Index j) {
    return problem.penalty.terms[j].is_kink(x[j]) ? as_vector(term(j).corners).cwiseAbs().minCoeff() : -1;
  });
  std::vector<Index> order = all_indices(x.size());
  const auto end = order.begin() + column_count(fit, model);
  std::ranges::nth_element(order, end, {}, [&](Index j) { return slacks[j]; });
  columns_.assign(order.begin(), end);
  std::ranges::sort(columns_);
  for (const Index j : columns_) terms_.push_back(term(j));

  // A trace of curvature on the straight pieces and of give at the kinks keeps every Hessian invertible.
  const auto [least, most] = problem.loss->traits().smooth ? std::pair(1e-10, 1e6) : std::pair(1e-5, 1e5);
  for (Term& each : terms_) {
    for (double& curvature : each.curvatures) curvature = curvature == infinity ? most : std::max(curvature, least);
  }
}

double Homotopy::cost(const Fitter& fit, const LocalModel& model, double df, double rows) {
  const Design& design = fit.problem().design;
  const double k = column_count(fit, model);
  const double terms = design.rows() + k;
  // The traces of curvature suit columns of unit length, which the papers' solvers do not have.
  const bool scaled = fit.task().columns.solver == SolverKind::automatic;
  if (!scaled || present_ranks() != nullptr || !can_factorise(design, terms + std::max(k, 250.0))) return infinity;
  const double pivots =
      fit.problem().loss->traits().smooth ? df / std::sqrt(std::max(design.rows() - df, 1.0)) : 3 * std::sqrt(df);
  return cost::level3(terms * k * (terms + k), 8) + terms * terms +
         std::min<double>(rows, design.rows()) * pivots_cost(terms, pivots);
}

bool Homotopy::is_exact(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  return loss.traits().quadratic || !loss.function().kinks(1, 1).empty();
}

Vector Homotopy::predictors(const Design& design, double budget) const {
  const Index n = scores_.size();
  Vector moves = Vector::Constant(n, not_a_number);
  if (!(step_ > 0 && step_ < infinity)) return moves;
  Follower follower(design.subset(columns_), terms_);
  const Vector keys = random_probe(n, design.context().seed);
  std::vector<Index> order = all_indices(n);
  std::ranges::sort(order, {}, [&](Index i) { return keys[i]; });
  Index count = 0;
  Index lost = 0;
  for (const Index i : order) {
    if (count >= least_sample && follower.work > budget) break;
    design.context().checkpoint();
    moves[i] = scores_[i] != 0 ? follower.distance(i, step_ * scores_[i]) : 0;
    count += scores_[i] != 0 ? 1 : 0;
    lost += std::isnan(moves[i]) ? 1 : 0;
    if (lost > 1 + count / 20) return moves;
  }
  const auto known = moves.array().isFinite();
  const double scale = sum_rows(known.select(moves.cwiseProduct(scores_), 0)) /
                       sum_rows(known.select(guesses_.cwiseProduct(scores_), 0));
  return predictors_ + known.select(moves, scale * guesses_);
}

}  // namespace glmamp
