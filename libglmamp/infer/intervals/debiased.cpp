// On independent columns, message passing makes each coefficient the proximal map of its true value plus normal noise.
// The debiased estimate is that map's argument.
#include "core/rows.hpp"
#include "infer/intervals/inflation.hpp"

namespace glmamp {

Wald debiased_wald(const Fitter& fit, const Vector& leverages) {
  const Problem& problem = fit.problem();
  const Design& design = problem.design;
  const Vector& x = fit.iterate().x;
  const double n = design.total_rows();
  const LocalModel model(fit);
  const Effective effective(fit, model, rows_in_use(problem), leverages);
  if (!(effective.noise_df >= 10 && effective.count - effective.df >= 10))
    return {fit.task(), "the penalty is so weak that too few degrees of freedom are left to estimate the noise"};

  const double precision = dot_rows(problem.loss->weights(), effective.slopes) / n;
  const double variance = dot_rows(model.scores, model.scores) / n / square(precision);
  RawWald raw{x - design.adjoint(model.scores) / precision, Vector::Zero(x.size()), 0};
  double signal = 0;
  double covariance = 0;
  for (Index j = design.first_stored(); j < x.size(); ++j) {
    const ElasticNet& term = problem.penalty.terms[j];
    if (term.lower == term.upper) {
      raw.x[j] = x[j];
      continue;
    }
    raw.variances[j] = variance;
    signal += square(raw.x[j]) - variance;
    covariance += raw.x[j] * x[j] - variance * term.prox(raw.x[j], 1 / precision).slope;
  }
  raw.intercept_variance =
      variance / n +
      design.centres().cwiseProduct(design.scales()).cwiseAbs2().dot(raw.variances.tail(design.scales().size()));
  if (problem.loss->traits().form == LossForm::margin) {
    Predictors predictors(fit, model.scores, effective);
    predictors.covariance = std::max(covariance / n, 0.0);
    predictors.signal = std::max(signal / n, square(predictors.covariance) / predictors.variance);
    raw.inflation = logistic_inflation(fit, predictors);
    // The signal is a sum of squared estimates less their variances, and as noisy as such a sum.
    predictors.signal -= std::sqrt(2 * variance * (raw.variances.sum() + 2 * n * predictors.signal)) / n;
    predictors.signal = std::max(predictors.signal, 0.0);
    predictors.covariance = std::min(predictors.covariance, std::sqrt(predictors.signal * predictors.variance));
    raw.inflation.relative_error =
        std::abs(std::log(logistic_inflation(fit, predictors).factor / raw.inflation.factor));
  }
  Wald wald = on_callers_scale(fit, raw, effective.noise_df);
  const bool symmetric = problem.loss->traits().form == LossForm::residual &&
                         (fit.task().loss.name != "quantile" || fit.task().loss.tau == 0.5);
  if (design.constant() != 0 && !symmetric) wald.withhold(0, "the intercept of this penalised fit cannot be debiased");
  return wald;
}

}  // namespace glmamp
