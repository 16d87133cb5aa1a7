#include "api/fit_settings.hpp"

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp::api {

void FitInputs::check() const {
  require<InvalidState>(storage != nullptr, "the fit has no design yet");
  require<InvalidState>(!response.empty(), "the fit has no response yet");
  const auto check_length = [](const char* name, In values, Index wanted, const char* unit, bool one_for_all) {
    require(values.empty() || std::ssize(values) == wanted || (one_for_all && values.size() == 1), name, " has length ",
            values.size(), ", but the design has ", wanted, unit);
  };
  check_length("the response y", response, storage->rows, " rows", false);
  for (const char* name : {"weights", "offset"})
    check_length(name, options.vector(name), storage->rows, " rows", false);
  for (const char* name : {"penalty_factor", "lower", "upper"})
    check_length(name, options.vector(name), storage->columns, " columns", true);
  check_length("start", options.vector("start"), storage->columns, " columns", false);

  const bool direct = options.given("l1") || options.given("l2");
  const bool glmnet = options.given("lambda") || options.given("alpha");
  require(!(direct && glmnet), "the penalty is given twice: use either l1 and l2, or lambda and alpha");
  require(options.given("lambda") || !options.given("alpha"), "alpha is given without lambda");
  require(!penalty_callbacks || !(direct || glmnet),
          "the penalty is given twice: by callbacks, and by l1, l2 or lambda");
}

void FitInputs::configure(Context& context) const {
  context.threads = static_cast<int>(options.number("threads"));
  context.seed = static_cast<std::uint64_t>(options.number("seed"));
  context.memory_limit = options.given("memory_limit") ? options.number("memory_limit")
                                                       : std::max(1.5 * storage->bytes(), 32.0 * (1 << 20));
}

ColumnSettings FitInputs::columns() const {
  const std::string_view solver = options.text("solver");
  return {.intercept = options.flag("intercept"),
          .standardize = options.given("standardize") ? options.flag("standardize") : options.given("lambda"),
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
          .y = response,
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
    const double total_weight =
        options.given("weights") ? sum_rows(as_vector(options.vector("weights"))) : storage->rows;
    settings.l1 = total_weight * options.number("lambda") * options.number("alpha");
    settings.l2 = total_weight * options.number("lambda") * (1 - options.number("alpha"));
  }
  return settings;
}

SolverSettings FitInputs::solver() const {
  return {.tolerance = options.number("tol"),
          .damping = options.number("damping"),
          .start = options.vector("start"),
          .start_intercept = options.number("start_intercept"),
          .h1x = options.vector("h1x"),
          .h2z = options.vector("h2z"),
          .q1x = options.number("Q1x"),
          .q2z = options.number("Q2z")};
}

}  // namespace glmamp::api
