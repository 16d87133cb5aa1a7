#include "solve/linear/linear_program.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

constexpr Index most_attempts = 4;

// The tableau, and the splitting's and the interior point's factors.
double bytes_for(double rows, double columns) {
  return Tableau::bytes(rows, columns) + sizeof(double) * (square(columns) + square(std::min(rows - columns, columns)));
}

double cost_of(double rows, double columns) {
  return Tableau::cost(rows, columns) + InteriorPoint::cost(rows - columns, columns);
}

// The positions of the `count` least values, in increasing order.
std::vector<Index> least(const Vector& values, Index count) {
  std::vector<Index> positions = all_indices(values.size());
  std::ranges::nth_element(positions, positions.begin() + count, {}, [&](Index i) { return values[i]; });
  positions.resize(count);
  std::ranges::sort(positions);
  return positions;
}

}  // namespace

bool LinearProgram::is_worth_trying(const Problem& problem) {
  const Design& design = problem.design;
  const LossTraits traits = problem.loss->traits();
  if (traits.smooth || traits.from_callback || traits.form != LossForm::residual || is_spread() || problem.whitened)
    return false;
  const auto weights = problem.loss->weights().array();
  // A vertex cannot be certified if the rounding of its heavy rows outweighs the light ones.
  const bool comparable = (weights == 0 || weights > 1e-8 * weights.maxCoeff()).all();
  const Index n = design.rows();
  const Index p = design.columns();
  // The multipliers are as quick on a tiny problem, and on a very sparse one they need no Gram matrix.
  const bool pays =
      n * p > 300 && cost::gram(p, n, sizeof(float)) < 500 * (design.product_cost() + cost::vector_entry * n);
  return design.has_entries() && problem.penalty.is_absent() && std::ranges::all_of(problem.penalty.terms, is_free) &&
         comparable && pays && (weights > 0).count() > p && bytes_for(1.2 * p, p) <= problem.context().memory_limit;
}

std::unique_ptr<Method> LinearProgram::make(const Problem& problem, const Vector& start) {
  Splitting splitting(problem, start);
  const bool perfect = splitting.errors().cwiseProduct(problem.loss->weights()).isZero(0);
  return splitting.is_possible() && !perfect ? std::make_unique<LinearProgram>(problem, std::move(splitting)) : nullptr;
}

LinearProgram::LinearProgram(const Problem& problem, Splitting splitting)
    : problem_(problem), splitting_(std::move(splitting)) {
  iterate_.u.setZero(problem.design.rows());
}

Outcome LinearProgram::step() {
  if (rows_.empty()) rows_ = find_candidates();
  const double bytes = bytes_for(rows_.size(), problem_.design.columns());
  if (std::ssize(rows_) <= problem_.design.columns() || bytes > problem_.context().memory_limit)
    return Outcome::diverged;
  problem_.design.make_room(bytes);
  const Vector factors = problem_.loss->weights()(rows_);
  const Tableau tableau(problem_.design, {rows_, as_input(factors)});
  if (!tableau.is_complete()) return Outcome::diverged;
  const bool solved = solve(tableau);
  const Certificate& certificate = iterate_.certificate =
      certify(problem_, iterate_, problem_.design.adjoint(iterate_.u));
  const bool exact = certificate.error <= std::max(certificate.aim, 1e-11 * certificate.magnitude) ||
                     certificate.error <= rounding_error(problem_, iterate_);
  if (exact) return Outcome::stalled;
  if (++attempts_ == most_attempts) return Outcome::diverged;
  if (!solved || !add_crossers()) rows_.clear();
  return Outcome::running;
}

// A round of splitting is worth while if it costs less than it saves, and takes about a quarter off the margin.
std::vector<Index> LinearProgram::find_candidates() {
  const Index p = problem_.design.columns();
  Index last_on_kink = 0;
  for (Index round = 0;; ++round) {
    splitting_.run_round();
    const Vector& remoteness = splitting_.remoteness();
    const Index on_kink = (remoteness.array() < 0).count();
    // With so many ties on the kink, the multipliers need only a few steps.
    if (on_kink > 3 * p + 100 && std::abs(on_kink - std::exchange(last_on_kink, on_kink)) < on_kink / 20) return {};
    const Index near = (remoteness.array() <= 1.5 * (1 + attempts_)).count();
    const Index margin =
        std::max<Index>(near - p, 0) + (8 + p / 32) * (1 + attempts_) + std::max<Index>(p - on_kink, 0) / 2;
    const double saving = cost_of(p + margin, p) - cost_of(p + 0.75 * margin, p);
    if (saving < (0.7 + 0.07 * round) * splitting_.round_cost() || round == 10)
      return least(remoteness, std::min(p + margin, (remoteness.array() < infinity).count()));
  }
}

bool LinearProgram::solve(const Tableau& tableau) {
  const Design& design = problem_.design;
  const Vector& weights = problem_.loss->weights();
  const Index p = design.columns();
  const Vector factors = weights(rows_);
  // A row of the identity is a term like any other, which holds its direction where it is.
  const Indices order = tableau.order();
  const auto in_order = [&](Vector values) -> Vector {
    values.conservativeResizeLike(Vector::Zero(std::ssize(order)));
    return values(order);
  };
  Vector u = splitting_.scores();
  const Vector first_scores = in_order(u(rows_));
  const Vector first_errors = in_order(splitting_.errors()(rows_).cwiseProduct(factors));
  u(rows_).setZero();
  u.array() *= weights.array();
  InteriorPoint program(tableau.others(), splitting_.slopes(), tableau.scores(design.adjoint(u)), first_errors,
                        first_scores, std::max(splitting_.drift(), 1e-6 * first_errors.cwiseAbs().mean()) + 1e-200);
  const bool solved = program.solve();

  Vector scores(order.size());
  scores(order) = program.scores();
  u(rows_) = scores.head(factors.size()).cwiseProduct(factors);
  iterate_.u = std::move(u);
  iterate_.x = splitting_.x() + tableau.coefficients((program.errors() - first_errors).head(p));
  iterate_.z = design.multiply(iterate_.x);
  return solved;
}

// Adds the rows that the last solution took across the kink, or most of the way there, unless they are too many.
bool LinearProgram::add_crossers() {
  const Vector errors = iterate_.z - problem_.loss->y();
  Eigen::ArrayX<bool> wanted =
      errors.cwiseProduct(iterate_.u).array() < 0.5 * splitting_.errors().cwiseProduct(iterate_.u).array();
  wanted(rows_).setConstant(true);
  const Index margin = std::ssize(rows_) - problem_.design.columns();
  const Index added = wanted.count() - std::ssize(rows_);
  rows_ = all_indices(errors.size());
  std::erase_if(rows_, [&](Index i) { return !wanted[i]; });
  return added > 0 && added <= 2 * margin;
}

}  // namespace glmamp
