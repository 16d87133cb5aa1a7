#include "solve/normal_equations.hpp"

#include "core/buffer.hpp"
#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "core/triangular.hpp"
#include "design/gram.hpp"
#include "solve/newton/newton.hpp"

namespace glmamp {
namespace {

// Of the sums over the rows, relative to their terms' sizes. They are added up a panel at a time.
double rounding_of_sums(const Design& design) { return epsilon * (500 + design.total_rows() / 500.0); }

std::vector<Index> slopes_of(const Design& design) {
  std::vector<Index> columns = all_indices(design.columns());
  columns.erase(columns.begin(), columns.begin() + design.first_stored());
  return columns;
}

}  // namespace

bool NormalEquations::is_worth_trying(const Problem& problem) {
  const Design& design = problem.design;
  const double n = design.total_rows();
  const double p = design.columns();
  const double newton_steps = 2 * design.product_cost() + 20 * cost::vector_entry * n;
  return problem.loss->traits().quadratic && !problem.has_callbacks() && !problem.whitened && design.has_entries() &&
         n >= std::max(16 * p, 2000.0) && n * p > 4e4 && cost::gram(p, n, sizeof(double)) < newton_steps &&
         4 * sizeof(double) * square(p) <= problem.context().memory_limit;
}

std::unique_ptr<Method> NormalEquations::make(const Problem& problem, const Vector& start) {
  Summary summary(problem);
  if (summary.rows.size() == 0 || (summary.least_eigenvalue == 0 && !problem.has_gap())) return nullptr;
  return std::make_unique<NormalEquations>(problem, std::move(summary), start);
}

NormalEquations::Summary::Summary(const Problem& problem) {
  const Design& design = problem.design;
  const WeightedLoss& loss = *problem.loss;
  const Index p = design.columns();
  const Buffer<double> factor(p, p);
  const Block<double> l = factor.all();
  gram(design, WeightedRows(loss.weights()).scaled(), Vector::Ones(p), Side::columns, 0, l);
  // A column of zeros has its coefficient held by bounds.
  for (Index j = 0; j < p; ++j) l(j, j) += l(j, j) == 0 ? 1 : rounding_of_sums(design);
  if (!cholesky::extend(design.context(), l, 0)) return;
  if (const double least = cholesky::least_eigenvalue(l, design.context().seed); least > 1e3 * rounding_of_sums(design))
    least_eigenvalue = least;

  const Vector weighted_y = loss.weights().cwiseProduct(loss.y());
  Vector explained = design.adjoint(weighted_y);
  triangular::solve(l, as_output(explained));
  response_length = std::sqrt(dot_rows(weighted_y, loss.y()));
  // The intercept comes first, so it appears in the factor's first row alone, which it can always fit.
  const Index slopes = p - design.first_stored();
  if (slopes < p) (intercept = as_matrix(l).col(0) / l(0, 0))[0] = explained[0] / l(0, 0);
  rows.setZero(slopes + 1, slopes);
  rows.topRows(slopes).triangularView<Eigen::Upper>() = as_matrix(l).bottomRightCorner(slopes, slopes).transpose();
  // A last row of zeros holds what no coefficients can explain.
  y.resize(slopes + 1);
  y << explained.tail(slopes), std::sqrt(std::max(square(response_length) - explained.squaredNorm(), 0.0));
  weights.setOnes(slopes + 1);
}

NormalEquations::NormalEquations(const Problem& problem, Summary summary, const Vector& start)
    : problem_(problem),
      summary_(std::move(summary)),
      loss_(problem.context(), make_loss("square"), summary_.y, summary_.weights, summary_.no_offset),
      small_(small_problem()) {
  const RankScope alone(nullptr);  // every rank has the whole summary
  const auto newton = [](const Problem& small, const Vector& x) { return std::make_unique<Newton>(small, x, false); };
  solver_.emplace(small_, std::vector<MethodMaker>{newton}, start.tail(summary_.rows.cols()), true);
}

Problem NormalEquations::small_problem() const {
  const RankScope alone(nullptr);
  const Matrix& rows = summary_.rows;
  return {Design(problem_.context(), make_dense(rows.rows(), rows.cols(), false, rows.data(), 0)),
          Vector::Ones(rows.cols()),
          &loss_,
          problem_.penalty.subset(slopes_of(problem_.design)),
          problem_.tolerance / 2,
          problem_.coefficient_tolerance};
}

void NormalEquations::retarget() {
  small_ = small_problem();
  const RankScope alone(nullptr);
  solver_->retarget();
}

Outcome NormalEquations::step() {
  Outcome outcome = Outcome::running;
  for (const RankScope alone(nullptr); outcome == Outcome::running;) outcome = solver_->step();
  const Iterate& inner = solver_->iterate();
  iterate_.x.resize(problem_.design.columns());
  iterate_.x.tail(inner.x.size()) = inner.x;
  if (const Vector& intercept = summary_.intercept; intercept.size() > 0)
    iterate_.x[0] = intercept[0] - intercept.tail(inner.x.size()).dot(inner.x);
  iterate_.z = problem_.design.multiply(iterate_.x);

  Certificate& certificate = iterate_.certificate = certify_start(problem_, iterate_);
  const double hidden = hidden_gradient() + std::numeric_limits<double>::min();
  const double distance = hidden / summary_.least_eigenvalue;
  const double error = square(std::sqrt(inner.certificate.error) + std::sqrt(distance * hidden));
  if (error <= certificate.aim) {
    certificate.error = certificate.fallback_error = error;
    certificate.kkt = inner.certificate.kkt;
    if (problem_.has_gap()) certificate.gap = error;
    if (problem_.is_settled(iterate_.x, distance)) return Outcome::stalled;
  } else {
    iterate_.u = problem_.loss->weights().cwiseProduct(iterate_.z - problem_.loss->y());
    certificate = certify(problem_, iterate_, problem_.design.adjoint(iterate_.u), {.exact_scores = true});
  }
  // A stall would pass for the limit of the design's own rounding, and be judged leniently.
  return Outcome::diverged;
}

double NormalEquations::hidden_gradient() const {
  const Design& design = problem_.design;
  // A sparse product subtracts the centres afterwards, and loses the digits that they take.
  const double centres = design.centres().cwiseProduct(design.scales()).lpNorm<Eigen::Infinity>();
  const double cancelled = design.is_dense() ? 0 : centres * std::sqrt(design.total_rows());
  const double in_gradient =
      rounding_of_sums(design) * (1 + cancelled) * (iterate_.x.lpNorm<1>() + summary_.response_length);
  return std::sqrt(iterate_.x.size()) * in_gradient;
}

}  // namespace glmamp
