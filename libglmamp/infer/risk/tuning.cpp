#include "infer/risk/tuning.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

using enum Validation::Method;

std::vector<Index> strongest_first(const std::vector<Strength>& strengths) {
  std::vector<Index> order = all_indices(std::ssize(strengths));
  std::ranges::stable_sort(order, std::greater(), [&](Index k) { return std::pair(strengths[k].l1, strengths[k].l2); });
  return order;
}

// Whether the last step gained next to nothing, beside both what has been gained and what is left.
bool has_settled(const std::vector<double>& losses) {
  if (losses.size() < 5) return false;
  const double last = losses.back();
  return std::abs(losses[losses.size() - 2] - last) < 1e-5 * std::min(losses.front() - last, last);
}

// With nearly as many columns as rows, the risk may pass a first minimum and fall far lower once every column is in.
bool ends_lower(const Task& task, const Grid& grid, const RiskCurve& curve) {
  const double ratio = static_cast<double>(task.storage->columns) / curve.judge().total_rows();
  const LossTraits traits = curve.judge().loss().traits();
  if (ratio < 0.5 || ratio > 1 || grid.strengths.back().l1 == 0 || !traits.smooth || traits.form != LossForm::residual)
    return false;
  Fitter last(task.at(grid.strengths.back()));
  last.solve();
  return curve.is_far_lower(last);
}

}  // namespace

HeldOut hold_out(const Fitter& fit, const Validation& validation) {
  constexpr double allowance = 1e9;  // about half a second
  const Judge judge(fit);
  const Strength strength{fit.task().penalty.l1, fit.task().penalty.l2};
  const Coefficients start = fit.coefficients();
  const auto refit = [&](const Validation& folds) {
    return CrossValidation(fit.task().starting_from(start), {&strength, 1}, folds, judge);
  };
  if (validation.wants_leverages() || validation.method == none) {
    LeverageFinder finder;
    const LeaveOneOut one(fit, finder, validation.method == automatic ? allowance : 0);
    if (one.wants_refits) {
      const CrossValidation rows = refit(Validation::by_refits(judge.total_rows()));
      const Vector predictors = rows.predictors.array().isNaN().select(one.predictors, rows.predictors);
      if (rows.complete) return {predictors, rows.risks[0], "refits"};
    }
    if (one.homotopy) {
      const Vector predictors = one.homotopy->predictors(fit.problem().design, allowance);
      if (!predictors.hasNaN()) return {predictors, judge.risk(predictors), "homotopy"};
    }
    if ((one.reliable && !one.rough) || validation.method != automatic)
      return {one.predictors, judge.risk(one.predictors), one.method()};
  }
  const CrossValidation folds = refit(validation);
  return {folds.predictors, folds.risks[0], "folds"};
}

TunedPath::TunedPath(const Task& task, const PathSettings& settings)
    : validation_(settings.validation), labels_(validation_.labels.begin(), validation_.labels.end()) {
  try {
    if (!settings.strengths.empty()) {
      follow(task, settings, {settings.strengths, {}}, false);
    } else {
      Grid grid = automatic_grid(task, settings.grid);
      for (int deepenings = 2; follow(task.starting_from(grid.start), settings, grid, deepenings > 0); --deepenings)
        grid.deepen(100);
    }
  } catch (const Cancelled&) {
    outcome = Outcome::cancelled;
  }
  if (curve_) risks = curve_->risks(), method = curve_->method();
  curve_.reset();
  risks.resize(points.size());
  restore_order();
  const auto failed = std::ranges::find_if(points, [](const PathPoint& p) { return p.outcome != Outcome::converged; });
  if (outcome == Outcome::converged && failed != points.end()) outcome = failed->outcome;
}

bool TunedPath::follow(Task task, const PathSettings& settings, const Grid& grid, bool may_deepen) {
  order_ = strongest_first(grid.strengths);
  // The risks of ridge regression are exact if the fits are.
  if (settings.validation.wants_leverages() && task.loss.name == "square" && grid.strengths[order_[0]].l1 == 0)
    task.solver.tolerance = std::min(task.solver.tolerance, 1e-11);
  const bool may_stop = settings.strengths.empty() && settings.may_stop;
  bool may_have_risen = may_stop;
  points.clear();
  curve_.emplace(settings.validation, settings.measure);

  std::optional<Fitter> fit(std::in_place, task.at(grid.strengths[order_[0]]));
  std::vector<double> losses;
  for (const Index k : order_) {
    const Outcome ending = fit->solve(grid.strengths[k]);
    curve_->add(*fit, ending);
    points.emplace_back(*fit, ending);
    settings.report(points.back());
    if (may_have_risen && curve_->has_risen(fit->problem().design)) {
      if (!ends_lower(task, grid, *curve_)) break;
      may_have_risen = false;
    }
    const Judge& judge = curve_->judge();
    losses.push_back(judge.loss().total(fit->iterate().z) - judge.loss().lower_bound());
    // With a kink in the loss, the fit may rest on a vertex for a while and then move on.
    if (may_stop && judge.loss().traits().smooth && has_settled(losses)) break;
  }
  const bool ran_out = may_stop && std::isnan(settings.grid.ratio) && points.size() == order_.size();
  if (may_deepen && ran_out && curve_->is_still_falling()) return true;
  curve_->sharpen(fit->problem().design);
  fit.reset();
  curve_->refit(task, points);
  return false;
}

TunedPath::Choice TunedPath::choose(Measure measure) const {
  std::vector<Strength> strengths;
  strengths.reserve(points.size());
  for (const PathPoint& point : points) strengths.push_back(point.strength);
  const std::vector<Index> order = strongest_first(strengths);
  if (order.empty()) return {0, 0};
  const auto value = [&](Index k) { return std::fmin((risks[k].*measure).value, infinity); };
  const Index best = *std::ranges::min_element(order, {}, value);
  if (value(best) == infinity) return {order.back(), order.back()};
  const double limit = value(best) + (risks[best].*measure).error;
  return {best, *std::ranges::find_if(order, [&](Index k) { return k == best || value(k) <= limit; })};
}

bool TunedPath::is_validated_by(const Validation& validation) const {
  return validation.method == validation_.method && validation.fold_count == validation_.fold_count &&
         std::ranges::equal(validation.labels, labels_);
}

void TunedPath::restore_order() {
  std::vector<Index> places = all_indices(std::ssize(points));
  std::ranges::sort(places, {}, [&](Index k) { return order_[k]; });
  const auto permuted = [&]<class T>(std::vector<T>& values) {
    std::vector<T> result;
    result.reserve(places.size());
    for (const Index k : places) result.push_back(std::move(values[k]));
    return result;
  };
  points = permuted(points);
  risks = permuted(risks);
}

}  // namespace glmamp
