// The covariance of an unpenalised fit is H^-1 sum(score^2) / sum(score'), where each score' is a derivative in the
// leave-one-out predictor. For a loss of the residuals H is a multiple of X'X, which is steadier than its sample value.
#include "core/error.hpp"
#include "core/rows.hpp"
#include "infer/aliasing.hpp"
#include "infer/hessian.hpp"
#include "infer/intervals/inflation.hpp"
#include "infer/kink.hpp"

namespace glmamp {
namespace {

// H^-1 = `metric` G^-1 for the matrix G that is factorised.
struct Scaling {
  double dispersion, metric, df;
};

Scaling corrected_scaling(const Effective& effective, bool residual) {
  return {effective.dispersion, residual ? (effective.count - effective.df) / effective.trace : 1,
          effective.dispersion_df};
}

// As in lm, glm and rlm, which has Huber's correction; for quantiles, the sparsity is a difference of residuals.
Scaling classical_scaling(const Fitter& fit, const LocalModel& model, const Effective& effective) {
  const WeightedLoss& loss = *fit.problem().loss;
  if (loss.traits().form != LossForm::residual) return {1 / fit.coordinates().mean_weight(), 1, infinity};
  const double n = fit.problem().design.total_rows();
  const double df = effective.count - effective.df;
  if (!loss.traits().smooth) {
    const Kink kink(fit);
    const double density = kink.density / (1 - kink.share);
    const std::vector<double> ends = loss.function().kinks(0, 1);
    return {-ends[0] * ends[1] / effective.mean_copies / density, 1 / density, df};
  }
  const double mean = sum_rows(model.curvature.rows) / n;
  const double variance = square(loss.score_norm(model.curvature.rows - mean * loss.weights())) / n;
  const double correction = 1 + effective.df / (effective.count - 1) * variance / square(mean);
  return {effective.squares / df * correction / mean, correction / mean, df};
}

// Whether the residuals are only rounding. A robust fit has the scale of most of them, if it does not merely
// interpolate.
bool is_exact(const Fitter& fit, const Effective& effective, double rank) {
  const WeightedLoss& loss = *fit.problem().loss;
  const double n = fit.problem().design.total_rows();
  const double size = std::sqrt(dot_rows(loss.weights(), loss.y().cwiseAbs2()) / n);
  const double rounding = 1e-13 * size + 4 * epsilon * std::abs(fit.estimator().response().shift);
  if (effective.squares <= n * square(rounding)) return true;
  if (!loss.traits().is_robust()) return false;
  const Vector sizes = loss.y().cwiseAbs();
  const double resolution = rounding + 1e-9 * median_rows(sizes, (sizes.array() > 0).select(loss.weights(), 0));
  const Vector exact = ((loss.y() - fit.iterate().z).array().abs() <= resolution).select(loss.weights(), 0);
  return sum_rows(exact) > n / 2 && sum_rows((exact.array() > 0).cast<double>()) > rank;
}

void withhold_collinear(const Coefficients& changes, const Curvature& curvature, Wald& wald) {
  constexpr const char* reason = "collinear columns have no separate estimates";
  if (changes.intercept != 0) wald.withhold(0, reason);
  for (Index j = 0; j < changes.slopes.size(); ++j) {
    if (changes.slopes[j] != 0) wald.withhold(curvature.active[curvature.design.first_stored() + j], reason);
  }
}

// The caller's intercept as a linear function of the active coefficients.
Vector intercept_contrast(const Design& design) {
  Vector contrast(design.columns());
  contrast << design.constant(), -design.centres().cwiseProduct(design.scales());
  return contrast;
}

// The shift that fitting the other coefficients gives the intercept, to first order in p / n, and what may be left.
void correct_intercept(const Fitter& fit, const LocalModel& model, const Effective& effective, Wald& wald) {
  const std::string& loss = fit.task().loss.name;
  const double slopes = 1 - 1 / effective.df;
  double doubt = loss == "quantile" ? std::abs(fit.task().loss.tau - 0.5) * effective.step() * slopes : 0;
  if (loss == "poisson") {
    const double shift = slopes * effective.df * effective.dispersion / (2 * sum_rows(model.curvature.rows));
    wald.estimates[0] += shift;
    wald.statistics[0] = wald.estimates[0] / wald.errors[0];
    doubt = shift * std::sqrt(effective.df / effective.count);
  }
  if (doubt > 0.4 * wald.errors[0]) wald.withhold(0, "with this many columns the intercept is biased");
}

}  // namespace

Wald unpenalised_wald(const Fitter& fit, bool classical) {
  const WeightedLoss& loss = *fit.problem().loss;
  const bool residual = loss.traits().form == LossForm::residual;
  const LocalModel model(fit);
  Curvature curvature = model.curvature;
  if (residual) curvature.rows = loss.weights();
  const Design& design = curvature.design;
  const Index k = design.columns();
  if (!can_factorise(design, k))
    return {fit.task(), concat("standard errors need a memory_limit of ",
                               8.0 * k * (design.has_entries() ? k : 3 * design.total_rows()), " bytes")};

  const Hessian<double> hessian(curvature);
  Vector diagonal = hessian.inverse_diagonal();
  const double rank = k - hessian.nullity(diagonal);
  const Vector counts = copies(fit);
  const Effective effective(fit, model, counts,
                            residual ? Vector(Vector::Constant(1, own_rank() == 0 ? rank : 0))
                                     : hessian.row_variances().cwiseProduct(curvature.rows));
  const Scaling scaling = classical ? classical_scaling(fit, model, effective) : corrected_scaling(effective, residual);
  if (effective.count <= rank && (residual || !classical))
    return {fit.task(), "there are no more rows than coefficients, which leaves nothing to estimate the noise from"};
  if ((residual || !classical) && is_exact(fit, effective, rank))
    return {fit.task(), "the fit is exact for all or most rows, which leaves no noise to test by"};
  if (!(scaling.dispersion * scaling.metric < infinity && scaling.df >= 0.999))
    return {fit.task(), "too few residuals differ from zero to estimate their density"};

  // Weights that are neither counts nor precisions only say how much each row matters, which calls for a sandwich.
  const Vector relative = (counts.array() > 0).select(loss.weights().cwiseQuotient(counts), 0);
  const double typical = dot_rows(relative, counts) / effective.count;
  const bool sandwich = !classical && !loss.traits().quadratic && loss.traits().form != LossForm::count &&
                        max_rows(relative) > (1 + 1e-9) * typical;
  const auto variance = [&](const Vector& contrast, const Vector& solved) {
    if (!sandwich) return contrast.dot(solved);
    design.context().checkpoint_together();
    return dot_rows(curvature.rows.cwiseProduct(relative), design.multiply(solved).cwiseAbs2()) / typical;
  };
  for (Index j = 0; sandwich && j < k; ++j) diagonal[j] = variance({}, hessian.solve(Vector::Unit(k, j)));

  const double factor = scaling.dispersion * scaling.metric;
  RawWald raw{fit.iterate().x, Vector::Zero(fit.iterate().x.size()), 0};
  raw.variances(curvature.active) = factor * diagonal;
  if (design.constant() != 0) {
    const Vector contrast = intercept_contrast(design);
    raw.intercept_variance = factor * variance(contrast, hessian.solve(contrast));
  }
  if (!classical && !residual && rank > design.first_stored()) {
    raw.inflation = loss.traits().form == LossForm::margin
                        ? logistic_inflation(fit, Predictors(fit, model.scores, effective))
                        : poisson_inflation(fit, model, effective);
  }

  Wald wald = on_callers_scale(fit, raw, scaling.df);
  wald.dispersion = sandwich ? not_a_number : scaling.dispersion;
  wald.rank = rank;
  if (rank < k) withhold_collinear(changes_along(design, hessian.null_direction()), curvature, wald);
  const Vector flat = flat_direction(fit.estimator());
  for (Index j = 1 - design.first_stored(); j < flat.size(); ++j) {
    const Index term = j - 1 + design.first_stored();
    if (flat[j] != 0 && !std::isnan(wald.errors[term]))
      wald.withhold(term, "coefficients that only rows beyond the bend see have no single best value");
  }
  if (!classical && design.constant() != 0) correct_intercept(fit, model, effective, wald);
  return wald;
}

}  // namespace glmamp
