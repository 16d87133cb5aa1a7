#include "infer/risk/homotopy.hpp"

#include "core/probe.hpp"
#include "core/rows.hpp"
#include "infer/hessian.hpp"

namespace glmamp {
namespace {

using Array = Eigen::ArrayXd;

constexpr double kink_curvature = 1e5;
constexpr Index batch_size = 128;    // the sampled rows that one reduced problem holds, at least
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
    terms = std::min(design.rows(), free + nearest + batch_size) +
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
    return terms[m].first_curvature() == kink_curvature
               ? -1
               : as_vector(terms[m].corners).cwiseAbs().minCoeff() / std::max(speeds[m], 1e-100);
  });
  gaps(wanted).setConstant(-1);
  std::ranges::stable_sort(order, {}, [&](Index m) { return gaps[m]; });
  order.resize(std::min((gaps.array() < 0).count() + nearest, gaps.array().isFinite().count()));
  std::ranges::sort(order);
  return order;
}

// The rows that pull on the fit, in a random order.
std::vector<Index> shuffled_rows(const Vector& scores, std::uint64_t seed) {
  const Vector keys = random_probe(scores.size(), seed);
  std::vector<Index> rows = all_indices(scores.size());
  std::erase_if(rows, [&](Index i) { return scores[i] == 0; });
  std::ranges::sort(rows, {}, [&](Index i) { return keys[i]; });
  return rows;
}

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
  for (Index i = 0; i < scores_.size(); ++i) {
    if (problem.loss->weights()[i] == 0) terms_[i].curvatures.fill(1e-200);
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
  return Follower::setup_cost(terms, k) + std::min<double>(rows, design.rows()) * Follower::row_cost(terms, pivots);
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
  const auto unknown = Vector::Constant(n, not_a_number);
  if (!(step_ > 0 && step_ < infinity)) return unknown;
  const std::vector<Index> sample = shuffled_rows(scores_, design.context().seed);
  const Design chosen = design.subset(columns_);
  const Vector speeds = nearest > 0 ? squared_row_lengths(chosen) : Vector();
  const std::vector<Index> columns =
      near_kinks(std::span(terms_).subspan(n), Vector::Ones(std::ssize(columns_)), nearest, {});
  const Follower::Rules rules{nearest > 0 && extrapolates_ ? 300 : 500, extrapolates_};
  const Vector pulls = step_ * scores_;

  Vector moves = unknown;
  std::optional<Follower> follower;
  Index terms = 0;
  Index batch_end = 0;
  double setup_work = 0;
  double row_work = 0;
  for (Index count = 0, lost = 0; count < std::ssize(sample);) {
    const auto next = [&](Index most) {
      return Indices(sample).subspan(count, std::min(most, std::ssize(sample) - count));
    };
    if (count == batch_end) {
      // Where rows cost far less than their matrix, it should serve more of them.
      const bool cheap = count > 0 && row_work / count * batch_size < Follower::setup_cost(terms, columns_.size()) / 4;
      const bool has_room = Shape::can_reduce(design, terms + 3 * batch_size, columns_.size());
      const Indices batch = next(nearest == 0 ? n : cheap && has_room ? 4 * batch_size : batch_size);
      batch_end += std::ssize(batch);
      std::vector<Index> rows = near_kinks(std::span(terms_).first(n), speeds, nearest, batch);
      terms = std::ssize(rows) + std::ssize(columns);
      // Ties can put more rows on the kink than were reckoned with.
      if (nearest > 0 && !Shape::can_reduce(design, terms, columns_.size())) return unknown;
      follower.emplace(chosen, terms_, std::move(rows), columns, rules);
      if (count > 0) setup_work += Follower::setup_cost(terms, columns_.size());
    }
    const Indices rows = next(least_sample);
    row_work += follower->follow(rows, pulls, moves);
    count += std::ssize(rows);
    // A move far beyond the residuals would have been stopped by a row that is not among the terms.
    const auto far = moves(rows).array().abs() > 10 * pulls.cwiseAbs().maxCoeff();
    if (terms - std::ssize(columns) < n && far.any()) {
      const Index widened = std::min(terms + 4 * nearest, std::ssize(terms_));
      if (nearest < n && Shape::can_reduce(design, widened, columns_.size())) return {};
      moves(rows) = far.select(not_a_number, moves(rows)).eval();
    }
    if ((lost += moves(rows).array().isNaN().count()) > 1 + count / 20) return unknown;
    if (budget == 0 ||
        (setup_work + row_work > budget && is_precise(moves, Indices(sample).first(count), sample.size())))
      break;
  }
  moves = (scores_.array() == 0).select(0, moves);
  return predictors_ + moves.array().isFinite().select(moves, scaled_guesses(moves));
}

}  // namespace glmamp
