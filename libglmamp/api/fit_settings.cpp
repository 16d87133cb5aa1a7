#include "api/fit_settings.hpp"

#include <array>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp::api {

void FitInputs::check(bool path) const {
  require<InvalidState>(storage != nullptr, "the fit has no design yet");
  require(sum_ranks(storage->rows) > 0, "the design has 0 rows, but must have at least 1");
  require(storage->columns > 0 || options.flag("intercept"), "the model has no columns and no intercept");
  require<InvalidState>(!response.empty() || storage->rows == 0, "the fit has no response yet");
  const auto check_length = [](const char* name, In values, Index wanted, const char* unit, bool one_for_all) {
    require(values.empty() || std::ssize(values) == wanted || (one_for_all && values.size() == 1), name, " has length ",
            values.size(), ", but the design has ", wanted, unit);
  };
  check_length("the response y", response, storage->rows, " rows", false);
  for (const char* name : per_row_options) check_length(name, options.vector(name), storage->rows, " rows", false);
  for (const char* name : {"penalty_factor", "lower", "upper"})
    check_length(name, options.vector(name), storage->columns, " columns", true);
  check_length("start", options.vector("start"), storage->columns, " columns", false);

  const auto given = [&](const std::string& name) {
    return options.given(name) || (path && options.given("path_" + name));
  };
  const bool direct = given("l1") || given("l2");
  const bool glmnet = given("lambda") || given("alpha");
  require(!(path && penalty_callbacks), "a path needs the built-in penalty, but the penalty is given by callbacks");
  require(!(direct && glmnet), "the penalty is given twice: use either l1 and l2, or lambda and alpha");
  require(path || options.given("lambda") || !options.given("alpha"), "alpha is given without lambda");
  require(!penalty_callbacks || !(direct || glmnet),
          "the penalty is given twice: by callbacks, and by l1, l2 or lambda");
}

void FitInputs::configure(Context& context) {
  observations.read(options, response, !loss_callbacks && options.text("loss") == "logistic");
  total_weight = sum_ranks(observations.weights.empty() ? storage->rows : as_vector(observations.weights).sum());
  context.threads = static_cast<int>(options.number("threads"));
  context.seed = static_cast<std::uint64_t>(options.number("seed"));
  context.memory_limit = options.given("memory_limit") ? options.number("memory_limit")
                                                       : std::max(1.5 * max_ranks(storage->bytes()), 64.0 * (1 << 20));
}

ColumnSettings FitInputs::columns(bool path) const {
  const std::string_view solver = options.text("solver");
  return {.intercept = options.flag("intercept"),
          .standardize = options.given("standardize") ? options.flag("standardize")
                                                      : (path ? path_has_lambda() : options.given("lambda")),
          .solver = solver == "amp"      ? SolverKind::robust_amp
                    : solver == "mlvamp" ? SolverKind::mlvamp
                                         : SolverKind::automatic};
}

LossSettings FitInputs::loss() const {
  return {.name = std::string(options.text("loss")),
          .callbacks = loss_callbacks,
          .threshold = options.number("threshold"),
          .scale = options.number("scale"),
          .tau = options.number("tau"),
          .y = observations.y,
          .offset = options.vector("offset")};
}

PenaltySettings FitInputs::penalty() const {
  PenaltySettings settings{.l1 = options.number("l1"),
                           .l2 = options.number("l2"),
                           .callbacks = penalty_callbacks,
                           .factors = options.vector("penalty_factor"),
                           .lower = options.vector("lower"),
                           .upper = options.vector("upper")};
  if (options.given("lambda")) {
    settings.l1 = total_weight * options.number("lambda") * options.number("alpha");
    settings.l2 = total_weight * options.number("lambda") * (1 - options.number("alpha"));
  }
  return settings;
}

SolverSettings FitInputs::solver() const {
  const bool by_default = !options.given("tol");
  return {.tolerance = by_default ? 1e-6 : options.number("tol"),
          .coefficient_tolerance = by_default ? default_coefficient_tolerance : infinity,
          .damping = options.number("damping"),
          .start = options.vector("start"),
          .start_intercept = options.number("start_intercept"),
          .h1x = options.vector("h1x"),
          .h2z = options.vector("h2z"),
          .q1x = options.number("Q1x"),
          .q2z = options.number("Q2z")};
}

Task FitInputs::task(Context& context, bool path) const {
  return {&context,
          storage,
          observations.weights,
          observations.copies,
          columns(path),
          loss(),
          penalty(),
          solver(),
          static_cast<Index>(options.number("max_iterations"))};
}

Validation FitInputs::validation() const {
  using enum Validation::Method;
  const std::string_view name = options.text("validation");
  return {.method = name == "auto"    ? automatic
                    : name == "loo"   ? leave_one_out
                    : name == "folds" ? folds
                                      : none,
          .labels = options.vector("folds"),
          .fold_count = options.given("fold_count") ? static_cast<Index>(options.number("fold_count")) : 0};
}

bool FitInputs::path_has_lambda() const {
  return std::ranges::none_of(std::array{"l1", "l2", "path_l1", "path_l2"},
                              [&](const char* name) { return options.given(name); });
}

Penalties FitInputs::penalties(double alpha) const {
  const Strength base{0, options.number("l2")};
  const Strength direction{total_weight * alpha, total_weight * (1 - alpha)};
  std::vector<Strength> strengths;
  for (const double lambda : options.vector("path_lambda"))
    strengths.push_back({lambda * direction.l1, lambda * direction.l2});
  const In l1 = options.vector("path_l1");
  const In l2 = options.vector("path_l2");
  require(l1.size() <= 1 || l2.size() <= 1 || l1.size() == l2.size(), "path_l1 has length ", l1.size(),
          ", but path_l2 has length ", l2.size());
  const auto element = [&](In values, std::size_t k, const char* fallback) {
    return values.empty() ? options.number(fallback) : values[std::min(k, values.size() - 1)];
  };
  for (std::size_t k = 0; k < std::max(l1.size(), l2.size()); ++k)
    strengths.push_back({element(l1, k, "l1"), element(l2, k, "l2")});
  return {strengths,
          {base, direction, static_cast<Index>(options.number("path_length")), options.number("path_ratio")}};
}

Measure FitInputs::measure() const {
  const std::string_view name = options.text("measure");
  if (name == "loss") return &Risk::loss;
  require(!loss_callbacks, "measure is ", name, ", but the loss is given by callbacks");
  const bool classifies = make_loss(options.text("loss"))->traits().form == LossForm::margin;
  if (name == "deviance") return &Risk::deviance;
  if (name == "absolute_error") {
    require(options.text("loss") != "hinge", "measure is absolute_error, but the hinge loss predicts no mean");
    return &Risk::absolute_error;
  }
  require(classifies, "measure is ", name, ", but the loss is not a classifier's");
  if (name == "misclassification") return &Risk::misclassification;
  require(options.text("validation") != "loo", "measure is auc, which needs folds, but validation is loo");
  return &Risk::discordance;
}

PathSettings FitInputs::path() const {
  std::vector<Penalties> families;
  for (const double alpha : options.vector("path_alpha")) families.push_back(penalties(alpha));
  if (families.empty()) families.push_back(penalties(options.number("alpha")));
  require(families.size() == 1 || options.text("validation") != "none",
          "path_alpha has several values, but validation is none, so there is no way to choose");
  return {.families = families,
          .may_stop = options.flag("path_stop"),
          .validation = validation(),
          .measure = measure(),
          .report = {}};
}

}  // namespace glmamp::api
