#include "solve/linear/splitting.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"
#include "design/coarse.hpp"

namespace glmamp {
namespace {

constexpr Index round_length = 12;
constexpr double relaxation = 1.7;

Slopes slopes_of(const WeightedLoss& loss) {
  const std::vector<double> ends = loss.function().kinks(0, 1);
  return {ends[0], ends[1]};
}

}  // namespace

Splitting::Splitting(const Problem& problem, Vector start)
    : problem_(problem),
      slopes_(slopes_of(*problem.loss)),
      x_(std::move(start)),
      errors_(problem.design.multiply(x_) - problem.loss->y()),
      field_(errors_),
      step_(errors_.isZero(0) ? 1 : errors_.cwiseAbs().mean()) {
  const Vector no_ridge = Vector::Zero(x_.size());
  projection_ = make_factor_model<float>(problem.design, problem.loss->weights(), no_ridge);
  if (!projection_->needs_double()) return;
  single_ = false;
  projection_.reset();
  projection_ = make_factor_model<double>(problem.design, problem.loss->weights(), no_ridge);
}

bool Splitting::is_coarse() const { return single_ && problem_.design.coarse_cost() < infinity; }

double Splitting::round_cost() const {
  const Design& design = problem_.design;
  const double product = is_coarse() ? cost::coarse_entry * design.rows() * design.columns() : design.product_cost();
  return round_length * (2 * product + square(design.columns()) + cost::vector_entry * design.rows() / 3);
}

void Splitting::run_round() {
  const Design& whole = problem_.design;
  const Design design = is_coarse() ? whole.coarse_copy()->of(whole) : whole;
  const Vector before = gaps();
  for (Index k = 0; k < round_length; ++k) {
    if (k == 0 || share_ != least_share()) adapt_step();
    iterate(design);
  }
  errors_ = whole.multiply(x_) - problem_.loss->y();
  const Vector after = gaps();
  const auto near = after.array() < 0.25 * step_ * slopes_.jump();
  const auto moves = (after.array() < infinity).select((after - before).array().square(), 0);
  drift_ = std::sqrt(near.select(moves, 0).sum() / std::max<Index>(near.count(), 1));
  remoteness_ = after.array() / ((square(drift_) + moves / 2).sqrt() + std::numeric_limits<double>::min());
}

void Splitting::iterate(const Design& design) {
  const auto field = field_.array();
  const auto pull = field.max(step_ * slopes_.low).min(step_ * slopes_.high);
  // In units of the step, since the coarse copy's sums are in single precision.
  const Vector gradient =
      design.adjoint(problem_.loss->weights().array() * (errors_.array() - field + 2 * pull) * (1 / step_));
  const Vector zero = Vector::Zero(x_.size());
  const Vector move = projection_->minimise({zero, gradient, zero, {}, 0});
  x_ += step_ * move;
  errors_ += step_ * design.multiply(move);
  field_.array() += relaxation * (errors_.array() - field + pull);
}

double Splitting::least_share() const { return 1.1 * std::sqrt(static_cast<double>(x_.size()) / errors_.size()); }

// The kink takes p rows and a share of the others. That narrows once the errors have stopped shrinking.
void Splitting::adapt_step() {
  const auto sample = Eigen::seq(0, Eigen::last, 1 + errors_.size() / 4096);
  const Vector sizes = errors_(sample).cwiseAbs();
  const Vector weights = (sizes.array() > 0).select(problem_.loss->weights()(sample), 0);
  if (weights.isZero(0)) return;
  const double median = median_rows(sizes, weights);
  if (median > 0.8 * std::exchange(last_median_, median)) share_ = std::max(0.7 * share_, least_share());
  const double ratio = static_cast<double>(x_.size()) / errors_.size();
  const double typical_score = std::sqrt(-slopes_.low * slopes_.high);
  const double step = quantile_rows(sizes, weights, std::min(ratio + (1 - ratio) * share_, 0.95)) / typical_score;
  field_ += (step - step_) * scores();
  step_ = step;
}

Vector Splitting::gaps() const {
  const auto gaps = (field_.array() - step_ * slopes_.high).max(step_ * slopes_.low - field_.array());
  return (problem_.loss->weights().array() > 0).select(gaps, infinity);
}

}  // namespace glmamp
