#include "infer/risk/tuning.hpp"

#include "core/rows.hpp"

namespace glmamp {
namespace {

constexpr Index batch = 10;         // of points that are refitted together
constexpr Index rising_points = 5;  // that must be clearly above the least risk for the grid to end
constexpr double deepest = 1e-4;    // the factor by which a grid may be extended

// The first of the least. NaN is the worst.
Index least(std::span<const Risk> risks, Measure measure) {
  const auto value = [&](const Risk& risk) { return std::fmin((risk.*measure).value, infinity); };
  return std::ranges::min_element(risks, {}, value) - risks.begin();
}

// A point's own standard error matters too: it is large where a single row makes a hump that may pass.
bool has_risen(std::span<const Risk> risks, Measure measure) {
  const Index lowest = least(risks, &Risk::loss);
  if (std::ssize(risks) - std::max(least(risks, measure), lowest) <= 2 * rising_points) return false;
  const std::span last = risks.last(rising_points);
  return last.back().loss.value >= last.front().loss.value && std::ranges::all_of(last, [&](const Risk& risk) {
           return risk.loss.value > risks[lowest].loss.value + std::max(risks[lowest].loss.error, risk.loss.error);
         });
}

// Whether the last points have taken a thousandth off the risk.
bool is_falling(const RiskCurve& curve, Index points) {
  const auto lowest = [&](std::span<const Risk> risks) {
    return curve.scorer().excess(risks[least(risks, &Risk::loss)]);
  };
  const std::span all(curve.risks());
  return std::ssize(all) > points && lowest(all) < 0.999 * lowest(all.first(all.size() - points));
}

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

// With little noise and a lasso's support near the rows, those that a fold lacks can be the ones that recovery needs.
bool nears_recovery(const RiskCurve& curve, const PathPoint& last) {
  const Scorer& scorer = curve.scorer();
  return last.strength.l1 > 0 && 2 * std::ssize(last.support) > scorer.total_rows() &&
         2 * scorer.excess(curve.risks().back()) < scorer.excess(curve.risks().front());
}

// With nearly as many columns as rows, the risk may pass a first minimum and fall far lower once every column is in.
bool ends_lower(const Task& task, const Grid& grid, const RiskCurve& curve) {
  const double ratio = static_cast<double>(task.storage->columns) / curve.scorer().total_rows();
  const LossTraits traits = curve.scorer().loss().traits();
  if (ratio < 0.5 || ratio > 1 || grid.strengths.back().l1 == 0 || !traits.smooth || traits.form != LossForm::residual)
    return false;
  Fitter last(task.at(grid.strengths.back()));
  last.solve();
  LeverageFinder finder;
  const Scorer& scorer = curve.scorer();
  return scorer.excess(scorer.risk(OneStep(last, finder).predictors)) <
         scorer.excess(curve.risks()[least(curve.risks(), &Risk::loss)]) / 2;
}

}  // namespace

HeldOut hold_out(const Fitter& fit, Validation validation) {
  if (validation.method == Validation::Method::none) validation.method = Validation::Method::leave_one_out;
  RiskCurve curve(fit, validation, 1, &Risk::loss);
  const PathPoint point(fit, Outcome::converged);
  curve.add(fit, point.outcome);
  curve.evaluate(fit.task(), fit, {&point, 1});
  return {curve.last_predictors(), curve.risks()[0], curve.method(), curve.note()};
}

TunedPath::TunedPath(const Task& task, const PathSettings& settings, const Penalties& penalties)
    : measure(settings.measure),
      validation_(settings.validation),
      labels_(validation_.labels.begin(), validation_.labels.end()) {
  std::optional<RiskCurve> curve;
  try {
    follow(task, settings, penalties, curve);
  } catch (const Cancelled&) {
    outcome = Outcome::cancelled;
  }
  if (curve) risks = curve->risks(), method = curve->method(), note = curve->note();
  risks.resize(points.size());
  restore_order();
  const auto failed = std::ranges::find_if(points, [](const PathPoint& p) { return p.outcome != Outcome::converged; });
  if (outcome == Outcome::converged && failed != points.end()) outcome = failed->outcome;
}

void TunedPath::follow(Task task, const PathSettings& settings, const Penalties& penalties,
                       std::optional<RiskCurve>& kept) {
  const bool automatic = penalties.strengths.empty();
  Grid grid = automatic ? automatic_grid(task, penalties.grid) : Grid{penalties.strengths, {}};
  order_ = strongest_first(grid.strengths);
  if (automatic) task = task.starting_from(grid.start);
  // The risks of ridge regression are exact if the fits are.
  const bool by_steps = settings.validation.method != Validation::Method::none && !settings.validation.wants_folds();
  if (by_steps && task.loss.name == "square" && grid.strengths[order_[0]].l1 == 0)
    task.solver.tolerance = std::min(task.solver.tolerance, 1e-11);
  const bool may_stop = automatic && settings.may_stop;
  const Index extension = std::max<Index>(std::ssize(order_) / 10, 1);
  const Index longest = may_stop && std::isnan(penalties.grid.ratio) ? grid.length_to(deepest) : 0;
  bool may_have_risen = may_stop;

  Fitter fit(task.at(grid.strengths[order_[0]]));
  std::vector<double> losses;
  for (Index k = 0; k < std::ssize(order_); ++k) {
    const Outcome ending = fit.solve(grid.strengths[order_[k]]);
    RiskCurve& curve = kept ? *kept : kept.emplace(fit, settings.validation, std::ssize(order_), settings.measure);
    curve.add(fit, ending);
    points.emplace_back(fit, ending);
    const WeightedLoss& loss = curve.scorer().loss();
    losses.push_back(loss.total(fit.iterate().z) - loss.lower_bound());
    // With a kink in the loss, the fit may rest on a vertex for a while and then move on.
    const bool settled = may_stop && loss.traits().smooth && has_settled(losses);
    const bool at_end = k + 1 == std::ssize(order_);
    if (settled || at_end || curve.waiting() >= batch || !curve.needs_refits()) {
      if (curve.needs_refits()) fit.free_matrices();  // the refits need the room
      curve.evaluate(task, fit, points);
    }
    settings.report(points.back());

    if (settled) break;
    if (may_have_risen && curve.waiting() == 0 && has_risen(curve.risks(), settings.measure)) {
      if (!ends_lower(task, grid, curve)) break;
      may_have_risen = false;
    }
    if (at_end && k + 1 < longest && is_falling(curve, extension)) {
      if (nears_recovery(curve, points.back())) curve.refine(task);
      grid.extend(extension);
      order_ = all_indices(std::ssize(grid.strengths));
    }
  }
}

TunedPath tune(const Task& task, PathSettings settings) {
  std::optional<TunedPath> best;
  const auto least_risk = [&](const TunedPath& path) {
    return std::fmin((path.risks[path.choose(settings.measure).best].*settings.measure).value, infinity);
  };
  for (std::size_t k = 0; k < settings.families.size(); ++k) {
    TunedPath path(task, settings, settings.families[k]);
    if (path.outcome == Outcome::cancelled) return path;
    // Folds overstate the risk, so if one family needs them, all must be judged by them.
    if (path.method == "folds" && !std::exchange(settings.validation.forgoes_steps, true) && best)
      return tune(task, settings);
    if (!best || least_risk(path) < least_risk(*best)) best = std::move(path);
  }
  return std::move(*best);
}

TunedPath::Choice TunedPath::choose(Measure measure) const {
  std::vector<Strength> strengths;
  strengths.reserve(points.size());
  for (const PathPoint& point : points) strengths.push_back(point.strength);
  const std::vector<Index> order = strongest_first(strengths);
  if (order.empty()) return {0, 0};
  const auto value = [&](Index k) { return std::fmin((risks[k].*measure).value, infinity); };
  const Index best = *std::ranges::min_element(order, {}, value);
  if (value(best) == infinity) {
    const auto converged = [&](Index k) { return method == "none" || points[k].outcome == Outcome::converged; };
    const auto weakest = std::ranges::find_last_if(order, converged);
    const Index last = weakest.empty() ? order.back() : weakest.front();
    return {last, last};
  }
  const double limit = value(best) + (risks[best].*measure).margin;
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
