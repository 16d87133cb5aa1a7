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

constexpr double kink_curvature = 1e5;
constexpr Index most_sample = 512;   // of a reduced problem
constexpr double precision = 0.004;  // the standard error that sampling may leave in the risk, as a share of it

// The size of the problem to follow. A loss that is straight between its kinks needs only the terms that are on a kink
// or among the nearest to one, since a row's removal takes a few times sqrt(free) of them across.
struct Shape {
  Shape(const Fitter& fit, const LocalModel& model) {
    const Design& design = fit.problem().design;
    const bool smooth = fit.problem().loss->traits().smooth;
    const Index free = model.curvature.design.columns();
    columns = std::min(design.columns(), 3 * free + (smooth ? 30 : 200));
    terms = design.rows() + columns;
    fits = can_factorise(design, terms + std::max<Index>(columns, 250));
    if (smooth || (fits && design.rows() <= 2000)) return;
    nearest = 100 + static_cast<Index>(10 * std::sqrt(free));
    columns = std::min(design.columns(), free + nearest);
    terms = std::min(design.rows(), free + nearest + most_sample) +
            (fit.problem().penalty.has_kinks() ? std::min(columns, columns - free + nearest) : 0);
    fits = can_reduce(design, terms, columns);
  }

  static bool can_reduce(const Design& design, double terms, double columns) {
    return can_factorise(design,
                         static_cast<Index>(std::sqrt(std::max(terms, columns) * (terms + std::max(columns, 500.0)))));
  }

  Index columns, terms;
  Index nearest = 0;  // of the rows, and of the columns, that are off their kinks; 0 for all of them
  bool fits;
};

Index first_piece(const Term& term) { return std::ranges::lower_bound(term.corners, 0) - term.corners.begin(); }

double first_curvature(const Term& term) { return term.curvatures[first_piece(term) % 2]; }

// Like leverages, they tell which rows move far, such as those of a rare level, but they count idle columns too.
Vector squared_row_lengths(const Design& design) {
  Vector lengths = Vector::Zero(design.rows());
  const WeightedRows rows = WeightedRows::all(design.rows());
  Vector column(design.rows());
  for (Index j = 0; j < design.columns(); ++j) {
    design.subset({&j, 1}).pack_rows<double>(rows.scaled(), {column.data(), column.size(), 1, column.size()});
    lengths += column.cwiseAbs2();
  }
  return lengths;
}

// The terms on a kink, the `nearest` that would reach one first at these speeds, and those that are `wanted`, in order.
std::vector<Index> near_kinks(std::span<const Term> terms, const Vector& speeds, Index nearest, Indices wanted) {
  std::vector<Index> order = all_indices(std::ssize(terms));
  if (nearest == 0) return order;
  Vector gaps = Vector::NullaryExpr(std::ssize(terms), [&](Index m) {
    return first_curvature(terms[m]) == kink_curvature
               ? -1
               : as_vector(terms[m].corners).cwiseAbs().minCoeff() / std::max(speeds[m], 1e-100);
  });
  gaps(wanted).setConstant(-1);
  std::ranges::stable_sort(order, {}, [&](Index m) { return gaps[m]; });
  order.resize(std::min((gaps.array() < 0).count() + nearest, gaps.array().isFinite().count()));
  std::ranges::sort(order);
  return order;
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
    for (Index m = 0; m < up.size(); ++m) enter(m, first_piece(terms[m]), 0);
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

// A H^-1 A', where A is these rows of the design above these of an identity: how each term's variable responds to a
// force on each other's. The other columns keep their curvatures, and the other rows have none.
Matrix responses(const Design& design, std::span<const Term> terms, Indices rows, Indices columns) {
  const Index n = std::ssize(rows);
  const Index k = design.columns();
  const Index side = n + std::ssize(columns);
  Matrix all = Matrix::Zero(side, k);
  const Block<double> block{all.data(), side, k, side};
  const Vector roots = Vector::NullaryExpr(n, [&](Index m) { return std::sqrt(first_curvature(terms[rows[m]])); });
  design.pack_rows({rows, as_input(roots)}, block.part({0, n}, {0, k}));
  {
    const Buffer<double> factor(k, k);
    blas::syrk<double>(1, blas::Op::transposed, block.part({0, n}, {0, k}), 0, factor.all());
    for (Index j = 0; j < k; ++j) factor.all()(j, j) += first_curvature(terms[design.rows() + j]);
    if (!cholesky::extend(design.context(), factor.all(), 0)) return {};
    all.topRows(n).array().colwise() /= roots.array();
    for (Index m = n; m < side; ++m) all(m, columns[m - n]) = 1;
    blas::trsm(factor.all(), block);
  }
  Matrix result(side, side);
  blas::syrk<double>(1, blas::Op::plain, block, 0, {result.data(), side, side, side});
  result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
  return result;
}

// Each corner changes one curvature, and so the responses by a matrix of rank one.
class Follower {
 public:
  struct Rules {
    Index most_corners;
    bool extrapolates;  // beyond them, since over so many the move is in proportion to the force
    bool has_all_columns;
  };

  Follower(std::span<const Term> terms, Matrix responses, Rules rules)
      : rules_(rules),
        start_(terms),
        responses_(std::move(responses)),
        changes_(terms.size(), std::min<Index>(std::ssize(terms) + 20, rules.most_corners)),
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
        const double stored = (pieces.curvatures * direction.square()).sum() / direction[row];
        const bool balanced = stored < 1.001 && stored > (rules_.has_all_columns ? 0.999 : 0);
        return slack > 1e-13 && balanced ? sign * moved : not_a_number;
      }
      left -= force * slack;
      pieces.up -= force * speeds;
      pieces.down += force * speeds;
      const double before = pieces.curvatures[m];
      pieces.cross(m, speeds[m] > 0);
      stiffen(m, pieces.curvatures[m] - before, direction);
    }
    work += pivots_cost(speeds.size(), crossed_.size());
    const double done = 1 - left / std::abs(pull);
    const bool is_long = changes_.cols() == rules_.most_corners;
    return rules_.extrapolates && is_long && done > 0.02 ? sign * moved / done : not_a_number;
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

  Rules rules_;
  Pieces start_;
  // The responses now are those at the start, less each change times its factor and its transpose. The row and column
  // of a term that has crossed a corner start afresh, from one number on the diagonal.
  Matrix responses_, changes_;
  Vector factors_;
  std::vector<std::pair<Index, double>> crossed_;
};

}  // namespace

Homotopy::Homotopy(const Fitter& fit, const LocalModel& model, const Vector& steps)
    : predictors_(fit.estimator().linear_predictor()),
      scores_(model.scores),
      slopes_(model.scores),
      steps_(steps.size() > 0 ? steps : Vector::Ones(scores_.size())),
      step_(typical_step(fit, model)) {
  const Problem& problem = fit.problem();
  const Shape shape(fit, model);
  nearest_ = shape.nearest;
  extrapolates_ = !problem.loss->traits().smooth && steps.size() > 0;
  if (!problem.loss->traits().smooth) {
    const Vector losses = problem.loss->values(fit.iterate().z);
    const Vector signs = scores_.cwiseSign();
    training_loss_ = losses.sum();
    slopes_ = (problem.loss->values(fit.iterate().z + step_ * signs) - losses).cwiseProduct(signs) / step_;
  }
  for (Index i = 0; i < scores_.size(); ++i) terms_.push_back(row_term(fit, model, i, step_));

  const Vector& x = fit.iterate().x;
  const Vector places = x - step_ * problem.design.adjoint(scores_);
  const auto term = [&](Index j) { return coefficient_term(problem.penalty.terms[j], places[j], step_); };
  const Vector slacks = Vector::NullaryExpr(x.size(), [&](Index j) {
    return problem.penalty.terms[j].is_kink(x[j]) ? as_vector(term(j).corners).cwiseAbs().minCoeff() : -1;
  });
  std::vector<Index> order = all_indices(x.size());
  const auto end = order.begin() + shape.columns;
  std::ranges::nth_element(order, end, {}, [&](Index j) { return slacks[j]; });
  columns_.assign(order.begin(), end);
  std::ranges::sort(columns_);
  for (const Index j : columns_) terms_.push_back(term(j));

  // A trace of curvature on the straight pieces and of give at the kinks keeps every Hessian invertible.
  const auto [least, most] = problem.loss->traits().smooth ? std::pair(1e-10, 1e6) : std::pair(1e-5, kink_curvature);
  for (Term& each : terms_) {
    for (double& curvature : each.curvatures) curvature = curvature == infinity ? most : std::max(curvature, least);
  }
}

double Homotopy::cost(const Fitter& fit, const LocalModel& model, double df, double rows) {
  const Design& design = fit.problem().design;
  const Shape shape(fit, model);
  const double k = shape.columns;
  const double terms = shape.terms;
  // The traces of curvature suit columns of unit length, which the papers' solvers do not have.
  const bool scaled = fit.task().columns.solver == SolverKind::automatic;
  if (!scaled || present_ranks() != nullptr || !shape.fits) return infinity;
  const double pivots =
      fit.problem().loss->traits().smooth ? df / std::sqrt(std::max(design.rows() - df, 1.0)) : 3 * std::sqrt(df);
  return cost::level3(terms * k * (terms + k), 8) + terms * terms +
         std::min<double>(rows, design.rows()) * pivots_cost(terms, pivots);
}

bool Homotopy::is_exact(const Fitter& fit) {
  const WeightedLoss& loss = *fit.problem().loss;
  return loss.traits().quadratic || !loss.function().kinks(1, 1).empty();
}

Vector Homotopy::scaled_guesses(const Vector& moves) const {
  const auto known = moves.array().isFinite();
  const Vector guesses = steps_.cwiseProduct(scores_);
  return known.select(moves.cwiseProduct(slopes_), 0).sum() / known.select(guesses.cwiseProduct(slopes_), 0).sum() *
         guesses;
}

// A row's loss rises by about its move times its slope, so the risk has the error of a ratio estimator.
bool Homotopy::is_precise(const Vector& moves, Indices sample, double population) const {
  const Vector guesses = scaled_guesses(moves);
  const Array misses = (moves - guesses).cwiseProduct(slopes_)(sample);
  const double count = misses.size();
  const double variance = misses.isFinite().select(misses, 0).square().mean() * population * (population / count - 1);
  return std::sqrt(variance) <= precision * (training_loss_ + guesses.dot(slopes_));
}

Vector Homotopy::predictors(const Design& design, double budget) const {
  Vector found;
  for (Index nearest = nearest_; found.size() == 0; nearest *= 3) found = follow_sample(design, budget, nearest);
  return found;
}

Vector Homotopy::follow_sample(const Design& design, double budget, Index nearest) const {
  const Index n = scores_.size();
  Vector moves = Vector::Constant(n, not_a_number);
  if (!(step_ > 0 && step_ < infinity)) return moves;
  const Vector keys = random_probe(n, design.context().seed);
  std::vector<Index> sample = all_indices(n);
  std::erase_if(sample, [&](Index i) { return scores_[i] == 0; });
  std::ranges::sort(sample, {}, [&](Index i) { return keys[i]; });
  const Index population = std::ssize(sample);
  if (nearest > 0) sample.resize(std::min(population, budget > 0 ? most_sample : least_sample));

  const Design chosen = design.subset(columns_);
  const Vector speeds = nearest > 0 ? squared_row_lengths(chosen) : Vector();
  const std::vector<Index> rows = near_kinks(std::span(terms_).first(n), speeds, nearest, sample);
  const std::vector<Index> columns =
      near_kinks(std::span(terms_).subspan(n), Vector::Ones(std::ssize(columns_)), nearest, {});
  std::vector<Term> terms;
  terms.reserve(rows.size() + columns.size());
  for (const Index i : rows) terms.push_back(terms_[i]);
  for (const Index j : columns) terms.push_back(terms_[n + j]);
  // Ties can put more rows on the kink than were reckoned with.
  if (nearest > 0 && !Shape::can_reduce(design, terms.size(), columns_.size())) return moves;
  Follower follower(terms, responses(chosen, terms_, rows, columns),
                    {nearest > 0 && extrapolates_ ? 300 : 500, extrapolates_, columns.size() == columns_.size()});
  // A move far beyond the residuals would have been stopped by a row that is not among the terms.
  const double farthest = std::ssize(rows) < n ? 10 * step_ * scores_.cwiseAbs().maxCoeff() : infinity;
  const bool can_widen =
      nearest < n &&
      Shape::can_reduce(design, std::min(std::ssize(terms) + 4 * nearest, std::ssize(terms_)), columns_.size());

  Index count = 0;
  Index lost = 0;
  for (const Index i : sample) {
    if (count % least_sample == 0 && count > 0 && (follower.work > budget || nearest > 0) &&
        (budget == 0 || is_precise(moves, Indices(sample).first(count), population)))
      break;
    design.context().checkpoint();
    const double move = follower.distance(std::ranges::lower_bound(rows, i) - rows.begin(), step_ * scores_[i]);
    if (std::abs(move) > farthest) return can_widen ? Vector() : Vector(Vector::Constant(n, not_a_number));
    moves[i] = move;
    ++count;
    lost += std::isnan(moves[i]) ? 1 : 0;
    if (lost > 1 + count / 20) return Vector::Constant(n, not_a_number);
  }
  moves = (scores_.array() == 0).select(0, moves);
  return predictors_ + moves.array().isFinite().select(moves, scaled_guesses(moves));
}

}  // namespace glmamp
