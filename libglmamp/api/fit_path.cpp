// A fit's path: running it, selecting a point, and its results.
#include "api/fit_handle.hpp"

using namespace glmamp;

void glmamp_fit::run_path() {
  begin(true);
  PathSettings settings = inputs.path();
  const Running running(*this);
  outdate(Outdated::design);
  estimator_.reset();
  prepared_.reset();
  settings.report = [this, count = Index{0}](const PathPoint& point) mutable {
    if (report(++count, point.certificate.objective, point.certificate.summary())) throw Cancelled();
  };
  path_ = tune(inputs.task(context, true), settings);
  context.cancel_requested = false;
  if (!path_->points.empty()) adopt(path_->choose(settings.measure).best);
  outcome = path_->outcome;
}

void glmamp_fit::select(Index point) {
  check_changeable();
  const Running running(*this);
  require<InvalidState>(path_.has_value(), "the fit has no path: run one first, and again after any change");
  require(point >= 0 && point < std::ssize(path_->points), "point is ", point, ", but the path has ",
          path_->points.size(), " points, counted from 0");
  adopt(point);
}

void glmamp_fit::adopt(Index point) {
  outdated_ = Outdated::design;
  forget_analysis();
  estimator_.reset();
  objectives_.clear();
  certificates_.clear();
  selected_ = &path_->points[point];
  coefficients_ = selected_->coefficients(inputs.storage->columns);
  Task chosen = task().starting_from(*coefficients_);
  chosen.loss.scale = selected_->scale;
  try {
    if (!prepared_)
      prepared_ = std::make_unique<PreparedDesign>(
          PreparedDesign{{context, chosen.storage, chosen.weights, chosen.columns}, {}});
    estimator_ = std::make_unique<Estimator>(*prepared_, chosen.loss, chosen.penalty, chosen.solver);
  } catch (const Cancelled&) {
    outcome = path_->outcome = Outcome::cancelled;
    return;
  }
  outcome = selected_->outcome;
  outdated_ = Outdated::nothing;
}

api::Value glmamp_fit::path_result(std::string_view name) const {
  require<InvalidState>(path_.has_value(), "the fit has no path: run one first, and again after any change");
  const bool is_choice = name == "path_best" || name == "path_one_se";
  const bool by_measure = is_choice || name.starts_with("path_measure");
  const Measure measure = by_measure ? inputs.measure() : &Risk::loss;
  require<InvalidState>(measure != &Risk::discordance || path_->measure == measure, "the result ", name,
                        " needs the path to be run again, because measure has changed to auc");
  if (by_measure || name.starts_with("path_loo") || name == "path_misclassification") {
    require<InvalidState>(path_->is_validated_by(inputs.validation()), "the result ", name,
                          " needs the path to be run again, because validation, folds or fold_count has changed");
  }
  if (name == "path_loo_method") return path_->method;
  if (name == "path_loo_note") return path_->note;
  if (is_choice) {
    const TunedPath::Choice choice = path_->choose(measure);
    return static_cast<double>(name == "path_best" ? choice.best : choice.one_standard_error);
  }

  const double total_weight = inputs.total_weight;
  std::vector<double> values;
  for (std::size_t k = 0; k < path_->points.size(); ++k) {
    const PathPoint& point = path_->points[k];
    const Risk& risk = path_->risks[k];
    if (name == "path_coefficients") {
      const Vector slopes = point.coefficients(inputs.storage->columns).slopes;
      values.insert(values.end(), slopes.begin(), slopes.end());
    }
    if (name == "path_lambda") values.push_back((point.strength.l1 + point.strength.l2) / total_weight);
    if (name == "path_alpha")
      values.push_back(point.strength.l2 > 0 ? point.strength.l1 / (point.strength.l1 + point.strength.l2) : 1);
    if (name == "path_l1") values.push_back(point.strength.l1);
    if (name == "path_l2") values.push_back(point.strength.l2);
    if (name == "path_intercept") values.push_back(point.intercept);
    if (name == "path_nonzero") values.push_back(point.support.size());
    if (name == "path_objective") values.push_back(point.certificate.objective);
    if (name == "path_gap") values.push_back(point.certificate.gap);
    if (name == "path_scale") values.push_back(point.scale);
    if (name == "path_outcome") values.push_back(static_cast<int>(point.outcome));
    if (name == "path_loo") values.push_back(risk.loss.value);
    if (name == "path_loo_se") values.push_back(risk.loss.error);
    if (name == "path_measure")
      values.push_back(measure == &Risk::discordance ? 1 - risk.discordance.value : (risk.*measure).value);
    if (name == "path_measure_se") values.push_back((risk.*measure).error);
    if (name == "path_misclassification") values.push_back(risk.misclassification.value);
  }
  return values;
}
