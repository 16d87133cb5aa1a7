#include "infer/risk/risk.hpp"

#include <ranges>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// An outlier's loss is this many times the 90% point of the losses: a normal error of 7 standard deviations.
constexpr double outlying = 20;

// The weighted mean of independent units, given each one's weight and weighted value.
Estimate mean_of_units(const Vector& weighted, const Vector& weights) {
  const auto [sum, total, units] = sums_ranks(weighted.sum(), weights.sum(), (weights.array() > 0).count());
  const double mean = sum / total;
  const double error = std::sqrt(sum_rows((weighted - mean * weights).cwiseAbs2()) * units / (units - 1)) / total;
  return {mean, error, error};
}

// The same of rows. Those without weight do not count, whatever their value.
Estimate mean_of(const Vector& weighted, const Vector& weights, const Folds* folds) {
  const Vector values = (weights.array() > 0).select(weighted, 0);
  if (folds == nullptr) return mean_of_units(values, weights);
  Matrix sums = Matrix::Zero(folds->count, 2);
  for (Index i = 0; i < values.size(); ++i) {
    if (weights[i] > 0) sums.row(folds->of_row[i]) += Eigen::RowVector2d(values[i], weights[i]);
  }
  add_ranks({sums.data(), static_cast<std::size_t>(sums.size())});
  const RankScope alone(nullptr);  // every rank now has every fold's sums
  return mean_of_units(sums.col(0), sums.col(1));
}

// An outlier in the response adds the same to every point of a path, so it says nothing of how well they are told
// apart.
Vector without_outliers(const Vector& losses, const Vector& weights) {
  const Vector each = (weights.array() > 0).select(losses.cwiseQuotient(weights), 0);
  const double typical = quantile_rows(each, weights, 0.9);
  return typical > 0 ? Vector((each.array() > outlying * typical).select(0, weights)) : weights;
}

}  // namespace

Scorer::Scorer(const Fitter& fit)
    : response_(fit.estimator().response()),
      weights_(fit.coordinates().weights()),
      loss_(*fit.task().context, loss_at_scale(fit.task().loss, fit.estimator().scale()), response_.y, weights_,
            response_.offset),
      baseline_(Vector::Constant(loss_.y().size(), fit.estimator().response().shift)),
      total_rows_(fit.problem().design.total_rows()) {
  if (!fit.task().loss.offset.empty()) baseline_ += as_vector(fit.task().loss.offset);
  const Vector zeros = least_losses_ = Vector::Zero(weights_.size());
  if (loss_.traits().from_callback) return;
  loss_.function().conjugate(as_input(loss_.y()), as_input(zeros), as_output(least_losses_));
  least_losses_ = -least_losses_.cwiseProduct(weights_);
}

Risk Scorer::risk(const Vector& predictors, const Folds* folds) const {
  const auto unknown = predictors.array().isNaN();
  const Vector weights = unknown.select(0, weights_);
  if (all_rows(weights.array() == 0)) return {};
  const Vector losses = loss_.values(unknown.select(0, predictors - baseline_));
  const LossForm form = loss_.traits().form;
  const Vector deviances = 2 * (losses - least_losses_);
  Risk risk;
  const auto estimate = [&](const Vector& values) {
    Estimate found = mean_of(values, weights, folds);
    if (loss_.traits().is_robust()) found.margin = mean_of(values, without_outliers(values, weights), folds).error;
    return found;
  };
  risk.deviance = estimate(deviances);
  // The part of a loss that no prediction can remove, such as Poisson's y log y, is no part of its error.
  risk.loss = {mean_of(losses, weights, nullptr).value, risk.deviance.error / 2, risk.deviance.margin / 2};
  if (loss_.traits().from_callback) return risk;

  Vector errors = predictors - baseline_ - loss_.y();
  if (form != LossForm::residual) {
    const Vector means = predictors.unaryExpr([&](double z) { return loss_.function().response(z); });
    errors = means - (form == LossForm::margin ? Vector((1 + loss_.y().array()) / 2) : loss_.y());
  }
  risk.absolute_error = estimate(errors.cwiseAbs().cwiseProduct(weights));
  if (form == LossForm::margin) {
    const Vector mistakes = weights.array() * (1 + (predictors.array() > 0).select(-loss_.y(), loss_.y()).array()) / 2;
    risk.misclassification = estimate(mistakes);
  }
  return risk;
}

Estimate Scorer::discordance(const Vector& predictors, const Folds& folds) const {
  // Every rank needs all the rows.
  enum Column { fold, predictor, positive, negative };
  Matrix rows = Matrix::Zero(total_rows_, 4);
  const Index first = count_before(predictors.size());
  for (Index i = 0; i < predictors.size(); ++i) {
    if (weights_[i] == 0 || std::isnan(predictors[i])) continue;
    const double share = (1 + loss_.y()[i]) / 2;
    rows.row(first + i) << folds.of_row[i], predictors[i], weights_[i] * share, weights_[i] * (1 - share);
  }
  add_ranks({rows.data(), static_cast<std::size_t>(rows.size())});
  const RankScope alone(nullptr);
  std::vector<Index> order = all_indices(total_rows_);
  const auto key = [&](Index i) { return std::pair(rows(i, predictor), rows(i, fold)); };
  std::ranges::sort(order, {}, key);

  Eigen::ArrayXd wrong = Vector::Zero(folds.count), positives = wrong, negatives = wrong;
  for (const auto tied : order | std::views::chunk_by([&](Index i, Index j) { return key(i) == key(j); })) {
    double up = 0, down = 0;
    for (const Index i : tied) up += rows(i, positive), down += rows(i, negative);
    const auto own = static_cast<Index>(rows(tied.front(), fold));
    wrong[own] += down * (positives[own] + up / 2);
    positives[own] += up;
    negatives[own] += down;
  }
  const auto has_pairs = positives * negatives > 0;
  require(has_pairs.any(), "measure is auc, but no fold holds both classes: use fewer folds, or another measure");
  const Eigen::ArrayXd sizes = has_pairs.select(positives + negatives, 0);
  return mean_of_units(has_pairs.select(sizes * wrong / (positives * negatives), 0), sizes);
}

}  // namespace glmamp
