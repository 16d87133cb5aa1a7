// Two equations of state evolution, with z the true predictor and psi(y, h) the effective score at the leave-one-out
// predictor h. The intercept is stationary: E psi = 0. By Stein's lemma, so is the fit along the true coefficients:
// E sigmoid'(z) (psi(-1, h) - psi(1, h)) = inflation E psi'.
#include "infer/intervals/inflation.hpp"

#include <boost/math/tools/toms748_solve.hpp>

#include "core/rows.hpp"

namespace glmamp {
namespace {

using Array = Eigen::ArrayXd;

// The trapezoid rule for a standard normal variable.
struct Nodes {
  explicit Nodes(Index count) : points(Array::LinSpaced(count, -6, 6)), weights((-points.square() / 2).exp()) {
    weights /= weights.sum();
  }
  Array points, weights;
};

// NaN without a change of sign.
double root(const auto& function, double low, double high) {
  const double at_low = function(low);
  const double at_high = function(high);
  if (!(at_low * at_high <= 0)) return not_a_number;
  std::uintmax_t most = 60;
  const auto is_narrow = [](double a, double b) { return b - a < 1e-9; };
  const auto [left, right] = boost::math::tools::toms748_solve(function, low, high, at_low, at_high, is_narrow, most);
  return (left + right) / 2;
}

class Equations {
 public:
  Equations(const Loss& loss, const Predictors& predictors, double offset)
      : predictors_(predictors), outer_(121), inner_(25) {
    const Vector h = offset + predictors.mean + std::sqrt(predictors.variance) * outer_.points;
    const Vector steps = Vector::Constant(h.size(), predictors.step);
    const auto effective_score = [&](double label) {
      Proximals maps(h.size());
      loss.prox(as_input(Vector::Constant(h.size(), label)), as_input(h), as_input(steps), maps);
      return Derivatives{field(maps, &Proximal::score), field(maps, &Proximal::curvature)};
    };
    negative_ = effective_score(-1);
    positive_ = effective_score(1);
  }

  // The residuals of the two equations, when z has this mean.
  std::pair<double, double> residuals(double inflation, double mean) const {
    const double slope = predictors_.covariance / std::sqrt(predictors_.variance);
    const double spread = std::sqrt(std::max(predictors_.signal - square(slope), 0.0));
    Array chance = Array::Zero(outer_.points.size());
    Array derivative = chance;
    for (Index k = 0; k < inner_.points.size(); ++k) {
      const Array sigmoid =
          (1 + (-mean - (slope * outer_.points + spread * inner_.points[k]) / inflation).exp()).inverse();
      chance += inner_.weights[k] * sigmoid;
      derivative += inner_.weights[k] * sigmoid * (1 - sigmoid);
    }
    const auto expect = [&](const Vector& if_negative, const Vector& if_positive) {
      return (outer_.weights * ((1 - chance) * if_negative.array() + chance * if_positive.array())).sum();
    };
    const double pull = (outer_.weights * derivative * (negative_.first - positive_.first).array()).sum();
    return {expect(negative_.first, positive_.first),
            pull / expect(negative_.second, positive_.second) / inflation - 1};
  }

 private:
  Predictors predictors_;
  Nodes outer_, inner_;
  Derivatives negative_, positive_;
};

// Only rows near the boundary between the classes matter. Past some spread, such as a few extreme rows give, more of it
// changes nothing there, and would defeat the quadrature.
Predictors narrowed(Predictors predictors) {
  const double excess = std::max(predictors.variance - 64, 0.0);
  predictors.mean *= std::sqrt(std::min(64 / predictors.variance, 1.0));
  for (double* moment : {&predictors.variance, &predictors.signal, &predictors.covariance})
    *moment = std::max(*moment - excess, 0.0);
  return predictors;
}

}  // namespace

Predictors::Predictors(const Fitter& fit, const Vector& scores, const Effective& effective) : step(effective.step()) {
  const Vector& weights = fit.problem().loss->weights();
  const Vector h = fit.iterate().z + step * (weights.array() > 0).select(scores.cwiseQuotient(weights), 0);
  mean = mean_rows(weights.cwiseProduct(h));
  const double within_rows = square(step) * effective.within_trials / fit.problem().design.total_rows();
  variance = std::max(mean_rows(weights.array() * (h.array() - mean).square()) + within_rows, 1e-12);
  // The equations are those of labels. Fractions are less noisy, as if each stood for several.
  step *= effective.squares / (effective.squares + effective.within_fractions);
  const double slopes = 1 - fit.problem().design.first_stored() / effective.df;
  signal = covariance = std::max(variance - slopes * effective.extra_variance(), 0.0);
}

Inflation logistic_inflation(const Fitter& fit, const Predictors& measured) {
  const Predictors predictors = narrowed(measured);
  const Design& design = fit.problem().design;
  const Vector& weights = fit.problem().loss->weights();
  const double offset = mean_rows(weights.cwiseProduct(fit.estimator().linear_predictor() - fit.iterate().z));
  const Equations equations(fit.problem().loss->function(), predictors, offset);
  const auto true_mean = [&](double inflation) {
    if (design.constant() == 0) return offset + predictors.mean / inflation;
    const double reach = 40 + 6 * std::sqrt(predictors.signal) / inflation;
    return root([&](double mean) { return equations.residuals(inflation, mean).first; }, -reach, reach);
  };
  // Past this strength of the signal the labels are all but certain, and the equations cannot tell one from another.
  const double least = std::clamp(std::sqrt(predictors.signal) / 20, 0.05, 0.9);
  const auto excess = [&](double log) { return equations.residuals(std::exp(log), true_mean(std::exp(log))).second; };
  const double factor = std::exp(root(excess, std::log(least), std::log(50)));
  return {factor, true_mean(factor) - offset + (measured.mean - predictors.mean) / factor};
}

// Stein and Chen's lemma, E mean f(y) = E y f(y - 1), makes the second equation observable. The 1 is one event, whose
// size in a row's response comes from the dispersion, so that the units of the responses and weights do not matter.
Inflation poisson_inflation(const Fitter& fit, const LocalModel& model, const Effective& effective) {
  const WeightedLoss& loss = *fit.problem().loss;
  const auto in_use = loss.weights().array() > 0;
  const Vector exposures = in_use.select(effective.exposures, 1);
  const Vector steps = effective.step() * exposures;
  const Vector events = effective.dispersion * effective.mean_copies / exposures.array();
  const Vector own = in_use.select(model.scores.cwiseQuotient(loss.weights()), 0);
  const Vector h = fit.estimator().linear_predictor() + steps.cwiseProduct(own);
  Proximals same(h.size());
  Proximals fewer(h.size());
  loss.function().prox(as_input(loss.y()), as_input(h), as_input(steps), same);
  loss.function().prox(as_input(loss.y() - events), as_input(h), as_input(steps), fewer);
  const auto weighted_sum = [&](const Vector& terms) { return dot_rows(loss.weights(), in_use.select(terms, 0)); };
  const Vector differences = (field(fewer, &Proximal::score) - field(same, &Proximal::score)).cwiseQuotient(events);
  const double factor =
      weighted_sum(loss.y().cwiseProduct(differences)) / weighted_sum(field(same, &Proximal::curvature));
  // The fit has the right total, so the predictors shrink towards their mean over the events.
  const Vector& z = fit.iterate().z;
  const double pivot = dot_rows(model.curvature.rows, z) / sum_rows(model.curvature.rows);
  return {factor, pivot + (mean_rows(loss.weights().cwiseProduct(z)) - pivot) / factor};
}

}  // namespace glmamp
