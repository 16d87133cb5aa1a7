#include "infer/risk/curve.hpp"

namespace glmamp {
namespace {

constexpr double allowance = 1e8;  // for the homotopy or the refits of one point: about 50 ms
constexpr Index reach = 2;         // the points on each side of the best that deserve more than a step

// The first of the least. NaN is the worst.
Index least(std::span<const Risk> risks, Measure measure) {
  const auto value = [&](const Risk& risk) { return std::fmin((risk.*measure).value, infinity); };
  return std::ranges::min_element(risks, {}, value) - risks.begin();
}

// Whether the last `count` risks all exceed the least by `margin` standard errors, and the least is well behind.
bool ends_above_least(std::span<const Risk> risks, Measure measure, Index count, double margin) {
  if (std::ssize(risks) - std::max(least(risks, measure), least(risks, &Risk::loss)) <= 2 * count) return false;
  const Estimate lowest = risks[least(risks, &Risk::loss)].loss;
  return std::ranges::all_of(risks.last(count),
                             [&](const Risk& risk) { return risk.loss.value > lowest.value + margin * lowest.error; });
}

}  // namespace

void RiskCurve::add(const Fitter& fit, Outcome outcome) {
  if (!judge_) judge_.emplace(fit);
  Point& point = points_.emplace_back();
  risks_.emplace_back();
  if (outcome == Outcome::no_finite_solution || validation_.method == Validation::Method::none) return;
  point.trusted = false;
  if (!validation_.wants_leverages()) return;

  const bool automatic = validation_.method == Validation::Method::automatic;
  LeaveOneOut one(fit, finder_, automatic ? allowance : 0);
  if (method_ == "none" || (one.randomised && method_ != "homotopy")) method_ = one.method();
  point = {one.reliable || !automatic, judge_->risk(one.predictors), std::move(one.homotopy), one.wants_refits};
  if (point.trusted) {
    risks_.back() = point.one_step;
  } else if (point.homotopy) {
    point.trusted = follow(std::ssize(points_) - 1, fit.problem().design, 0);
  }
}

bool RiskCurve::follow(Index k, const Design& design, double budget) {
  const Vector predictors = points_[k].homotopy->predictors(design, budget);
  const bool known = !predictors.hasNaN();
  if (known) risks_[k] = judge_->risk(predictors), method_ = "homotopy";
  points_[k].sampled = true;
  if (!known || budget > 0 || design.total_rows() <= Homotopy::least_sample) points_[k].homotopy.reset();
  return known;
}

void RiskCurve::follow_near_least(const Design& design, bool precisely) {
  const Index count = std::ssize(points_);
  const Index farthest = design.total_rows() <= Homotopy::least_sample ? count : reach;
  for (Index k = 0; k < count; ++k) {
    const Point& point = points_[k];
    if (!point.homotopy || std::abs(k - least(risks_, measure_)) > farthest) continue;
    // Where precision is dear, a small sample is enough to find the least.
    const bool roughly = !precisely && point.homotopy->is_reduced();
    if (roughly && point.sampled) continue;
    follow(k, design, roughly ? 0 : allowance);
    k = -1;
  }
}

void RiskCurve::sharpen(const Design& design) {
  follow_near_least(design, false);
  follow_near_least(design, true);
}

void RiskCurve::refit(const Task& task, std::span<const PathPoint> points) {
  finder_ = LeverageFinder();
  if (!std::ranges::all_of(points_, &Point::trusted)) use_folds(task, points);
  if (method_ != "folds") use_refits(task, points);
}

CrossValidation RiskCurve::validate(const Task& task, std::span<const PathPoint> points, Indices chosen,
                                    const Validation& validation) const {
  std::vector<Strength> strengths;
  for (const Index k : chosen) strengths.push_back(points[k].strength);
  const Coefficients start = points[chosen[0]].coefficients(task.storage->columns);
  return {task.starting_from(start), strengths, validation, *judge_};
}

// Steps tend to understate the risk, so a point that has not been refitted must not win over those that have.
void RiskCurve::use_refits(const Task& task, std::span<const PathPoint> points) {
  const Index count = std::ssize(points);
  if (!points_[least(risks_, measure_)].wants_refits) return;
  std::vector<bool> done(count);
  while (true) {
    const Index lowest = least(risks_, measure_);
    std::vector<Index> chosen;
    for (Index k = std::max<Index>(lowest - reach, 0); k < std::min(lowest + reach + 1, count); ++k) {
      if (!done[k]) chosen.push_back(k);
      done[k] = true;
    }
    if (chosen.empty()) return;
    const CrossValidation rows = validate(task, points, chosen, Validation::by_refits(judge_->total_rows()));
    if (!rows.complete) return;
    for (std::size_t k = 0; k < chosen.size(); ++k) risks_[chosen[k]] = rows.risks[k];
    if (!method_.ends_with("refits")) method_ += " and refits";
  }
}

// Folds train on fewer rows and so overstate the risk. They replace every estimate unless the least is already clear.
void RiskCurve::use_folds(const Task& task, std::span<const PathPoint> points) {
  const Index lowest = least(risks_, measure_);
  const Index end =
      std::ranges::find(points_.begin() + lowest, points_.end(), false, &Point::trusted) - points_.begin();
  const bool clear = (lowest == 0 || points_[lowest - 1].trusted) &&
                     (end == std::ssize(points) || ends_above_least(std::span(risks_).first(end), measure_, 3, 0.5));
  std::vector<Index> chosen;
  for (Index k = 0; k < std::ssize(points); ++k) {
    if (!(clear && points_[k].trusted) && points[k].outcome != Outcome::no_finite_solution) chosen.push_back(k);
  }
  const std::vector<Risk> unfolded = with_one_steps();
  const CrossValidation folds = validate(task, points, chosen, validation_);
  for (std::size_t k = 0; k < chosen.size(); ++k) risks_[chosen[k]] = folds.risks[k];

  // With little noise, the rows that a fold lacks can be those that make recovery possible. The step's error is small
  // beside that, and mostly upward.
  if (!clear && judge_->loss().traits().smooth && judge_->loss().traits().form == LossForm::residual &&
      is_far_below_least(unfolded[least(unfolded, &Risk::loss)])) {
    risks_ = unfolded;
    return;
  }
  method_ = clear ? method_ + " and folds" : "folds";
}

bool RiskCurve::has_risen(const Design& design) {
  const auto seems_so = [&] {
    // Less will do where only folds could say more.
    return points_.back().trusted ? ends_above_least(risks_, measure_, 5, 1)
                                  : ends_above_least(std::span(risks_).first(risks_.size() - 1), measure_, 3, 0.5);
  };
  if (!seems_so()) return false;
  follow_near_least(design, false);
  return seems_so();
}

bool RiskCurve::is_far_lower(const Fitter& fit) const {
  LeverageFinder finder;
  const LeaveOneOut one(fit, finder, allowance);
  const Vector predictors = one.homotopy ? one.homotopy->predictors(fit.problem().design, 0) : one.predictors;
  return is_far_below_least(judge_->risk(predictors));
}

// Whether the last tenth of the points has taken a tenth off the risk.
bool RiskCurve::is_still_falling() const {
  const std::vector<Risk> risks = with_one_steps();
  const std::span earlier = std::span(risks).first(risks.size() * 9 / 10);
  return !earlier.empty() &&
         excess(risks[least(risks, &Risk::loss)]) < 0.9 * excess(earlier[least(earlier, &Risk::loss)]);
}

bool RiskCurve::is_far_below_least(const Risk& risk) const {
  return excess(risk) < 0.5 * excess(risks_[least(risks_, &Risk::loss)]);
}

std::vector<Risk> RiskCurve::with_one_steps() const {
  std::vector<Risk> risks = risks_;
  for (std::size_t k = 0; k < risks.size(); ++k) {
    if (!points_[k].trusted) risks[k] = points_[k].one_step;
  }
  return risks;
}

// Above the least that any predictions could have.
double RiskCurve::excess(const Risk& risk) const {
  return risk.loss.value - judge_->loss().lower_bound() / judge_->total_rows();
}

}  // namespace glmamp
