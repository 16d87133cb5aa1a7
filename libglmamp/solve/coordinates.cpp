#include "solve/coordinates.hpp"

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

double element(In values, Index j, double fallback) {
  return values.empty() ? fallback : values[values.size() == 1 ? 0 : j];
}

// The column whose mean is largest beside its spread, and their ratio.
std::pair<Index, double> largest_mean(const Moments& moments) {
  std::pair<Index, double> largest{0, 0};
  for (Index j = 0; j < moments.mean.size(); ++j) {
    if (moments.deviation[j] > 0 && std::abs(moments.mean[j]) > largest.second * moments.deviation[j])
      largest = {j, std::abs(moments.mean[j]) / moments.deviation[j]};
  }
  return largest;
}

// Replaces the storage by a dense copy where that is safer and fits, and returns the columns' moments.
Moments prepare_storage(Context& context, std::shared_ptr<const Storage>& storage, const Vector& weights,
                        ColumnSettings settings) {
  const auto is_dense = [&] { return storage->kind == Storage::Kind::dense; };
  const bool can_copy =
      24.0 * storage->rows * storage->columns <= context.memory_limit && storage->known_spectrum.empty();
  if (storage->kind == Storage::Kind::products_only) {
    check_adjoint(context, *storage);
    if (can_copy) storage = materialise(context, *storage);
  }
  Moments moments = column_moments(context, *storage, weights, settings.standardize);
  if (!settings.intercept || all_ranks(is_dense())) return moments;

  // Only a dense matrix is centred entry by entry. The others lose the digits that a large mean takes.
  const auto [column, ratio] = largest_mean(moments);
  if (ratio < 1e3) return moments;
  if (!is_dense() && can_copy) storage = materialise(context, *storage);
  require(is_dense() || ratio < 1e8, "column ", column + 1, " of the design x has a mean ", ratio,
          " times its spread, which only a dense design can hold accurately: subtract the mean, or raise memory_limit");
  return all_ranks(is_dense()) ? column_moments(context, *storage, weights, settings.standardize) : moments;
}

double checked_mean(In weights) {
  const auto count = sum_ranks(weights.size());
  const double mean = count == 0 ? 1 : sum_rows(as_vector(weights) / count);
  require(mean > 0, "the weights are all zero");
  return mean;
}

}  // namespace

Coordinates::Coordinates(Context& context, std::shared_ptr<const Storage> storage, In weights, ColumnSettings settings)
    : settings_(settings),
      mean_weight_(checked_mean(weights)),
      weights_(weights.empty() ? Vector(Vector::Ones(storage->rows)) : Vector(as_vector(weights) / mean_weight_)),
      design_(make_design(context, std::move(storage))) {}

Design Coordinates::make_design(Context& context, std::shared_ptr<const Storage> storage) {
  const Index p = storage->columns;
  const double root_n = std::sqrt(sum_ranks(storage->rows));
  const Moments moments = prepare_storage(context, storage, weights_, settings_);
  Vector centres = settings_.intercept ? moments.mean : Vector::Zero(p);
  const Vector lengths = root_n * (moments.mean - centres).binaryExpr(moments.deviation, [](double a, double b) {
    return a == 0 ? b : std::max(std::abs(a), b) < 1e100 && b > 1e-100 ? std::sqrt(a * a + b * b) : std::hypot(a, b);
  });
  deviations_ = settings_.standardize ? moments.deviation : Vector::Ones(p);
  dead_.resize(p);
  for (Index j = 0; j < p; ++j) dead_[j] = lengths[j] == 0;
  const auto inverse = [](const Vector& sizes) -> Vector {
    return (sizes.array() > 0).select(sizes.cwiseInverse(), 1);
  };

  // Robust AMP assumes columns of about unit length, and takes them as given only if they are.
  const double mean_square = lengths.squaredNorm() / p;
  const bool as_given = settings_.solver == SolverKind::mlvamp ||
                        (settings_.solver == SolverKind::robust_amp && mean_square > 0.5 && mean_square < 1.5);
  Vector scales = inverse(lengths);
  if (as_given)
    scales = settings_.solver == SolverKind::mlvamp && settings_.standardize ? inverse(root_n * deviations_)
                                                                             : Vector::Ones(p);

  lengths_.resize(p + (settings_.intercept ? 1 : 0));
  lengths_.tail(p) = (lengths.array() > 0).select(lengths.cwiseProduct(scales), 1);
  const double intercept_length = p == 0 ? 1 : std::sqrt(lengths_.tail(p).squaredNorm() / p);
  if (settings_.intercept) lengths_[0] = intercept_length;
  Design design(context, std::move(storage), std::move(centres), std::move(scales),
                settings_.intercept ? intercept_length / root_n : 0);
  if (design.is_dense() && settings_.solver == SolverKind::automatic) {
    Vector peaks = Vector::Constant(design.columns(), design.constant());
    peaks.tail(p) = (moments.reach + (moments.mean - design.centres()).cwiseAbs()).cwiseProduct(design.scales());
    // An entry far beyond its column's length, in a row of little weight, would leave the others no digits.
    if (max_ranks(peaks.maxCoeff()) < 4) design.allow_coarse_copy(peaks);
  }
  return design;
}

std::vector<Index> Coordinates::idle_columns(const PenaltySettings& given) const {
  std::vector<Index> columns;
  for (Index j = 0; j < deviations_.size(); ++j) {
    if (!dead_[j]) continue;
    const double factor = element(given.factors, j, 1);
    const bool unpenalised = factor == 0 || (factor < infinity && !given.is_given());
    if (unpenalised && element(given.lower, j, -infinity) < element(given.upper, j, infinity)) columns.push_back(j);
  }
  return columns;
}

Penalty Coordinates::penalty(const PenaltySettings& given) const {
  std::vector<ElasticNet> terms(design_.first_stored());
  terms.reserve(design_.columns());
  std::vector<CustomTerm> custom_terms(given.callbacks ? design_.columns() : 0, {0, 0, 1});
  for (Index j = 0; j < deviations_.size(); ++j) {
    const double scale = design_.scales()[j];
    const double lower = element(given.lower, j, -infinity);
    const double upper = element(given.upper, j, infinity);
    const double factor = element(given.factors, j, 1) / mean_weight_;
    const double unit = scale * deviations_[j];  // of the penalised coefficient
    require(lower <= upper, "lower is ", lower, " and upper is ", upper, " at position ", j + 1,
            ", but lower must not exceed upper");
    require(factor < infinity || (lower <= 0 && upper >= 0), "penalty_factor is infinite at position ", j + 1,
            ", but the bounds exclude 0");

    ElasticNet term{factor * given.l1 * unit, factor * given.l2 * unit * unit, lower / scale, upper / scale};
    const bool overwhelming = !(term.l1 < 1e200 && term.l2 < 1e200);
    if (overwhelming || (dead_[j] && !given.callbacks)) term.lower = term.upper = term.clamp(0);
    if (overwhelming || held_at_zero(term)) term.l1 = term.l2 = 0;
    if (given.callbacks && !overwhelming && unit > 0)
      custom_terms[design_.first_stored() + j] = {static_cast<double>(j), factor, unit};
    terms.push_back(term);
  }
  return Penalty(std::move(terms), given.callbacks ? make_penalty(given.callbacks) : nullptr, std::move(custom_terms));
}

Vector Coordinates::to_solver(const Coefficients& coefficients) const {
  Vector x(design_.columns());
  x.tail(coefficients.slopes.size()) = coefficients.slopes.cwiseQuotient(design_.scales());
  if (settings_.intercept)
    x[0] = (coefficients.intercept + design_.centres().dot(coefficients.slopes)) / design_.constant();
  return x;
}

Coefficients Coordinates::to_caller(const Vector& x, const PenaltySettings& given) const {
  Vector slopes(deviations_.size());
  for (Index j = 0; j < slopes.size(); ++j) {
    const double own = x[design_.first_stored() + j];
    const double scale = design_.scales()[j];
    const double lower = element(given.lower, j, -infinity);
    const double upper = element(given.upper, j, infinity);
    slopes[j] = own <= lower / scale ? lower : own >= upper / scale ? upper : std::clamp(own * scale, lower, upper);
  }
  const double intercept = settings_.intercept ? x[0] * design_.constant() - design_.centres().dot(slopes) : 0;
  return {intercept, std::move(slopes)};
}

}  // namespace glmamp
