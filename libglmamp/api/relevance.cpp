#include "api/relevance.hpp"

#include <algorithm>

namespace glmamp::api {
namespace {

std::string loss_name(const Options& options, const ConvexCallbacks& callbacks) {
  return callbacks ? "custom" : std::string(options.text("loss"));
}

void check_penalty_options(const FitInputs& inputs, Runs runs) {
  const Options& options = inputs.options;
  const bool penalised =
      runs.path || inputs.penalty_callbacks || options.given("l1") || options.given("l2") || options.given("lambda");
  options.refuse_unless(penalised || std::ranges::contains(options.vector("penalty_factor"), infinity),
                        {"penalty_factor"}, "without a penalty: give lambda, l1 or l2");
  if (runs.single) return;
  options.refuse_unless(false, {"lambda"}, "on a path, which takes path_lambda");
  options.refuse_unless(options.given("path_l2") && !options.given("path_l1"), {"l1"}, "on a path that varies l1");
  options.refuse_unless(!options.given("path_alpha"), {"alpha"}, "beside path_alpha");
  options.refuse_unless(!options.given("path_l2"), {"l2"}, "beside path_l2");
}

void check_tuning_options(const Options& options, Runs runs) {
  options.refuse_unless(
      runs.path,
      {"path_lambda", "path_alpha", "path_l1", "path_l2", "path_length", "path_ratio", "path_stop", "measure"},
      "on a single fit, only on a path");
  options.refuse_unless(!options.given("path_lambda") && !options.given("path_l1") && !options.given("path_l2"),
                        {"path_length", "path_ratio", "path_stop"}, "on a path whose penalties are given");
  const std::string_view validation = options.text("validation");
  options.refuse_unless(validation == "auto" || validation == "folds", {"folds", "fold_count"},
                        "unless validation is auto or folds");
  options.refuse_unless(!options.given("folds"), {"fold_count"}, "beside folds");
  options.refuse_unless(validation != "none", {"measure"}, "when validation is none");
}

}  // namespace

void check_loss_options(const Options& options, const ConvexCallbacks& callbacks) {
  const std::string loss = loss_name(options, callbacks);
  options.refuse_unless(loss == "quantile", {"tau"}, "on the " + loss + " loss, only on the quantile loss");
  options.refuse_unless(loss == "huber" || loss == "logcosh", {"threshold", "scale"},
                        "on the " + loss + " loss, only on huber and logcosh");
}

void check_relevance(const FitInputs& inputs, Runs runs) {
  const Options& options = inputs.options;
  check_loss_options(options, inputs.loss_callbacks);
  const std::string loss = loss_name(options, inputs.loss_callbacks);
  options.refuse_unless(loss == "logistic", {"failures"}, "on the " + loss + " loss, only on the logistic loss");
  options.refuse_unless(options.given("weights") || options.given("failures") || inputs.storage->rows == 0,
                        {"weight_type"}, "without weights");
  options.refuse_unless(options.flag("intercept") || options.number("start_intercept") == 0, {"start_intercept"},
                        "without an intercept");
  options.refuse_unless(options.text("solver") == "mlvamp", {"damping", "h1x", "h2z", "Q1x", "Q2z"},
                        "unless solver is mlvamp");
  check_penalty_options(inputs, runs);
  check_tuning_options(options, runs);
}

}  // namespace glmamp::api
