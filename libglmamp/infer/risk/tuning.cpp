#include "infer/risk/tuning.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

using enum Validation::Method;

const char* leverage_method(bool randomised) { return randomised ? "randomised leverages" : "leverages"; }

bool wants_leverages(const Validation& validation) {
  return validation.method == leave_one_out || (validation.method == automatic && validation.labels.empty());
}

// The first of the least. NaN is the worst.
Index least(std::span<const Risk> risks, Estimate Risk::*measure) {
  const auto value = [&](const Risk& risk) { return std::fmin((risk.*measure).value, infinity); };
  return std::ranges::min_element(risks, {}, value) - risks.begin();
}

// Whether the last `count` risks all exceed the least by `margin` standard errors, and the least is well behind.
bool has_risen(std::span<const Risk> risks, Estimate Risk::*measure, Index count, double margin) {
  if (std::ssize(risks) - std::max(least(risks, measure), least(risks, &Risk::loss)) <= 2 * count) return false;
  const Estimate lowest = risks[least(risks, &Risk::loss)].loss;
  return std::ranges::all_of(risks.last(count),
                             [&](const Risk& risk) { return risk.loss.value > lowest.value + margin * lowest.error; });
}

// Whether the last step gained next to nothing, beside both what has been gained and what is left.
bool has_settled(const std::vector<double>& losses) {
  if (losses.size() < 5) return false;
  const double last = losses.back();
  return std::abs(losses[losses.size() - 2] - last) < 1e-5 * std::min(losses.front() - last, last);
}

}  // namespace

HeldOut hold_out(const Fitter& fit, const Validation& validation) {
  const Judge judge(fit);
  if (wants_leverages(validation) || validation.method == none) {
    LeverageFinder finder;
    const LeaveOneOut one(fit, finder);
    if ((one.reliable && !one.rough) || validation.method != automatic)
      return {one.predictors, judge.risk(one.predictors), leverage_method(one.randomised)};
  }
  const Strength strength{fit.task().penalty.l1, fit.task().penalty.l2};
  const Coefficients start = fit.coefficients();
  const CrossValidation folds(fit.task().starting_from(start), {&strength, 1}, validation, judge);
  return {folds.predictors, folds.risks[0], "folds"};
}

TunedPath::TunedPath(const Task& task, const PathSettings& settings) {
  try {
    follow(task, settings);
  } catch (const Cancelled&) {
    outcome = Outcome::cancelled;
  }
  risks.resize(points.size());
  if (points.empty()) return;
  choose(settings.measure);
  restore_order();
  const auto failed = std::ranges::find_if(points, [](const PathPoint& p) { return p.outcome != Outcome::converged; });
  if (outcome == Outcome::converged && failed != points.end()) outcome = failed->outcome;
}

void TunedPath::follow(Task task, const PathSettings& settings) {
  const bool own_grid = settings.strengths.empty();
  const Grid grid = own_grid ? automatic_grid(task, settings.grid) : Grid{settings.strengths, {}};
  if (own_grid) task = task.starting_from(grid.start);
  order_ = all_indices(std::ssize(grid.strengths));
  std::ranges::stable_sort(order_, std::greater(),
                           [&](Index k) { return std::pair(grid.strengths[k].l1, grid.strengths[k].l2); });
  const bool leverages = wants_leverages(settings.validation);
  const bool may_refit = settings.validation.method == automatic;
  const bool may_stop = own_grid && settings.may_stop;
  // The risks of ridge regression are exact if the fits are.
  if (leverages && task.loss.name == "square" && grid.strengths[order_[0]].l1 == 0)
    task.solver.tolerance = std::min(task.solver.tolerance, 1e-11);

  std::optional<Fitter> fit(std::in_place, task.at(grid.strengths[order_[0]]));
  std::optional<Judge> judge;
  LeverageFinder finder;
  std::vector<bool> reliable;
  std::vector<double> losses;
  for (const Index k : order_) {
    const Outcome ending = fit->solve(grid.strengths[k]);
    // Huber's scale may change along the path, but the risks must share one loss.
    if (!judge) judge.emplace(*fit);
    Risk risk;
    bool trusted = ending == Outcome::no_finite_solution;
    if (leverages && !trusted) {
      const LeaveOneOut one(*fit, finder);
      trusted = one.reliable || !may_refit;
      if (!trusted && may_stop && has_risen(risks, settings.measure, 3, 0.5)) break;
      if (trusted) risk = judge->risk(one.predictors);
      if (one.randomised || method == "none") method = leverage_method(one.randomised);
    }
    points.emplace_back(*fit, ending);
    risks.push_back(risk);
    reliable.push_back(trusted);
    settings.report(points.back());
    losses.push_back(sum_rows(judge->losses(fit->estimator().linear_predictor())) - judge->loss().lower_bound());
    if (may_stop && (has_risen(risks, settings.measure, 5, 1) || has_settled(losses))) break;
  }
  fit.reset();
  finder = {};
  if (settings.validation.method != none) refit(task, settings, *judge, reliable);
}

// Folds train on fewer rows and so overstate the risk. They replace every estimate unless the least is already clear.
void TunedPath::refit(const Task& task, const PathSettings& settings, const Judge& judge,
                      const std::vector<bool>& reliable) {
  if (std::ranges::count(reliable, false) == 0) return;
  const Index lowest = least(risks, settings.measure);
  const Index end = std::find(reliable.begin() + lowest, reliable.end(), false) - reliable.begin();
  const bool clear = (lowest == 0 || reliable[lowest - 1]) &&
                     (end == std::ssize(points) || has_risen(std::span(risks).first(end), settings.measure, 3, 0.5));
  std::vector<Index> chosen;
  std::vector<Strength> strengths;
  for (Index k = 0; k < std::ssize(points); ++k) {
    if ((clear && reliable[k]) || points[k].outcome == Outcome::no_finite_solution) continue;
    chosen.push_back(k);
    strengths.push_back(points[k].strength);
  }
  const Coefficients start = points[chosen[0]].coefficients(task.storage->columns);
  const CrossValidation folds(task.starting_from(start), strengths, settings.validation, judge);
  for (std::size_t k = 0; k < chosen.size(); ++k) risks[chosen[k]] = folds.risks[k];
  method = clear ? method + " and folds" : "folds";
}

void TunedPath::choose(Estimate Risk::*measure) {
  best = least(risks, measure);
  const Estimate lowest = risks[best].*measure;
  if (std::isnan(lowest.value)) best = std::ssize(points) - 1;
  while (one_standard_error < best && !((risks[one_standard_error].*measure).value <= lowest.value + lowest.error))
    ++one_standard_error;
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
  for (Index* point : {&best, &one_standard_error}) *point = std::ranges::find(places, *point) - places.begin();
}

}  // namespace glmamp
