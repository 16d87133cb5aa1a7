#include "infer/risk/curve.hpp"

namespace glmamp {
namespace {

using enum Validation::Method;

constexpr Index usual_folds = 10;
constexpr Index largest_batch = 25;  // of points, whose predictors are kept together

// As many as take a few hundredths of a second in all, and never fewer than cross-validation would make.
Index affordable_refits(const Problem& problem, Index length) {
  const Design& design = problem.design;
  const LossTraits traits = problem.loss->traits();
  const double passes = traits.quadratic ? 1 : traits.smooth ? 2 : 8;
  const double each = passes * (design.total_rows() + 50.0) * (design.columns() + 20.0) * (length + 2.0);
  return std::max(usual_folds, static_cast<Index>(2e7 / each));
}

}  // namespace

RiskCurve::RiskCurve(const Fitter& first, const Validation& validation, Index length, Measure measure)
    : validation_(validation),
      scorer_(first),
      affordable_(affordable_refits(first.problem(), length)),
      wants_auc_(measure == &Risk::discordance),
      finder_(validation.method == automatic) {
  const RowSet in_use = scorer_.loss().weights().array() > 0;
  if (validation.method == none) return;
  const bool has_no_steps = validation.forgoes_steps || first.problem().has_callbacks();
  // Each row's own fit leans away from its class, so rows can be ranked only by a fit that they share.
  if (validation.wants_folds() || wants_auc_ || (validation.method == automatic && has_no_steps)) {
    use_folds(first.task());
  } else if (sum_ranks(in_use.count()) <= affordable_ && !is_quadratic(first.problem())) {
    kind_ = Kind::exact;
    folds_ = single_rows(in_use);
  } else {
    kind_ = Kind::approximate;
    doubtful_ = dominant_ = dominant_rows(first);
  }
}

void RiskCurve::use_folds(const Task& task) {
  const Index by_default = validation_.method == folds || wants_auc_ ? usual_folds : affordable_;
  folds_ = validation_.has_labels()
               ? labelled_folds(as_vector(validation_.labels), scorer_.loss().weights())
               : drawn_folds(scorer_.loss(), validation_.fold_count > 0 ? validation_.fold_count : by_default,
                             task.context->seed);
  kind_ = Kind::folds;
  finder_ = LeverageFinder();
  steps_.clear();
  risks_.clear();
  unsolved_ = unpredicted_ = 0;
}

void RiskCurve::refine(const Task& task) {
  const bool stands_in = kind_ == Kind::folds && !validation_.wants_folds() && validation_.fold_count == 0;
  if (!stands_in || affordable_ >= 2 * usual_folds) return;
  affordable_ = 2 * usual_folds;
  use_folds(task);
}

void RiskCurve::add(const Fitter& fit, Outcome outcome) {
  ++added_;
  if (kind_ != Kind::approximate) return;
  if (outcome != Outcome::converged) {
    steps_.push_back(fit.estimator().linear_predictor());
  } else if (!take_step(fit)) {
    // For the earlier points too, so that the curve has no jump.
    if (validation_.method == automatic) return use_folds(fit.task());
    ++rough_;
  }
}

bool RiskCurve::take_step(const Fitter& fit) {
  OneStep step(fit, finder_);
  steps_.push_back(std::move(step.predictors));
  randomised_ |= step.randomised;
  doubtful_ = doubtful_ || step.doubtful;
  const bool few = sum_ranks(doubtful_.count()) <= affordable_;
  if (few) folds_ = single_rows(doubtful_);
  return few && step.accurate;
}

void RiskCurve::evaluate(const Task& task, const Fitter& fit, std::span<const PathPoint> points) {
  if (kind_ == Kind::none) risks_.resize(added_);
  for (Index done = 0; waiting() > 0;) {
    const std::span batch = points.subspan(risks_.size(), std::min(waiting(), largest_batch));
    std::vector<Predictions> predictions;
    for (const PathPoint& point : batch) {
      predictions.push_back(
          {kind_ == Kind::approximate ? std::move(steps_[done++]) : fit.estimator().linear_predictor(),
           point.outcome == Outcome::converged});
    }
    if (needs_refits()) refit(task, scorer_.loss(), folds_, kind_ == Kind::folds, batch, predictions);
    for (const auto& [values, solved] : predictions) {
      risks_.push_back(solved ? scorer_.risk(values, kind_ == Kind::folds ? &folds_ : nullptr) : Risk());
      if (solved && wants_auc_) risks_.back().discordance = scorer_.discordance(values, folds_);
      unsolved_ += solved ? 0 : 1;
    }
    last_predictors_ = std::move(predictions.back().values);
    unpredicted_ = std::max(unpredicted_, static_cast<Index>(sum_ranks(last_predictors_.array().isNaN().count())));
    if (!predictions.back().solved) last_predictors_.setConstant(not_a_number);
  }
  if (kind_ != Kind::approximate) return;
  steps_.clear();
  doubtful_ = dominant_;
  folds_ = {};
}

std::string RiskCurve::method() const {
  if (kind_ == Kind::approximate) return randomised_ ? "randomised leverages" : "leverages";
  return kind_ == Kind::exact ? "refits" : kind_ == Kind::folds ? "folds" : "none";
}

std::string RiskCurve::note() const {
  std::string note;
  const auto add = [&](Index count, const std::string& remark) {
    if (count > 0) note += (note.empty() ? "" : "; ") + remark;
  };
  const auto where = [&](Index count) {
    return added_ > 1 ? " at " + std::to_string(count) + " of the " + std::to_string(added_) + " points" : "";
  };
  add(unsolved_, "there is no risk" + where(unsolved_) +
                     ", because a fit with or without some rows has no finite solution or did not converge");
  add(unpredicted_, "the risk leaves out " + std::to_string(unpredicted_) +
                        " of the rows, which have no held-out prediction, as when one fold holds all of a class");
  add(rough_,
      "one Newton step may miss the risk by over 5%" + where(rough_) + ", where validation auto would use folds");
  return note;
}

}  // namespace glmamp
