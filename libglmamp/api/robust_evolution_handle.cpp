#include <algorithm>
#include <utility>

#include "api/evolution_handles.hpp"

using namespace glmamp;
using namespace glmamp::api;
using theory::RobustEvolution;

RobustEvolution glmamp_robust_evolution::set_up(const Options& settings) {
  return {read_ratio(settings), read_loss(settings, loss_callbacks), read_noise(settings), checkpoint()};
}

Answer glmamp_robust_evolution::describe(Answer described, const Options& settings) const {
  if (described.reason.empty()) {
    const double ratio = read_ratio(settings);
    const double scale = read_eigenvalue_scale(settings, ratio);
    const double mse = ratio * state_.tau_squared / scale;
    const double information = read_noise(settings).fisher_information();
    described.numbers.insert({{"mse", mse},
                              {"rmse", std::sqrt(mse)},
                              {"mae", std::sqrt(2 * mse / std::numbers::pi)},
                              {"b", state_.b},
                              {"extra_variance", state_.tau_squared},
                              {"classical_variance", evolution_->classical_variance(state_) / scale},
                              {"fisher_information", information},
                              {"classical_lower_bound", 1 / (information * scale)},
                              {"mse_lower_bound", ratio / ((ratio - 1) * information * scale)}});
  }
  return with_settings(std::move(described), settings);
}

Answer glmamp_robust_evolution::solve(const Options& settings, std::vector<double>& guess) {
  evolution_ = set_up(settings);
  const std::vector<double> nearby = std::exchange(guess, {});
  const std::string_view obstacle = evolution_->obstacle();
  if (!obstacle.empty()) return describe({Outcome::no_finite_solution, std::string(obstacle), {}}, settings);
  const theory::FixedPoint found = evolution_->find_fixed_point(nearby, effort(settings));
  if (found.outcome == Outcome::converged) guess = found.u;
  state_ = {std::exp(found.u[0]), std::exp(found.u[1])};
  return describe(ending(found), settings);
}

void glmamp_robust_evolution::step() {
  const double done = answer.outcome == Outcome::running ? answer["iterations"] : 0;
  compute([&] {
    if (done == 0) evolution_ = set_up(options);
    Answer next{Outcome::no_finite_solution, std::string(evolution_->obstacle()), {{"iterations", done + 1}}};
    if (next.reason.empty()) {
      state_ = evolution_->calibrate(done == 0 ? options.number("start") : evolution_->next_variance(state_));
      if (std::isnan(state_.b)) next.reason = "no b gives the effective score a mean slope of 1 / ratio";
      if (!std::isnan(state_.b)) next.outcome = Outcome::running;
    }
    answer = describe(std::move(next), options);
  });
}

double glmamp_robust_evolution::typical(std::string_view option) {
  require(option == "threshold", "this theory has no penalty: the option to minimise over is threshold");
  require(!loss_callbacks && (options.text("loss") == "huber" || options.text("loss") == "logcosh"),
          "only the huber and logcosh losses have a threshold");
  return set_up(options).typical_residual();
}

Value glmamp_robust_evolution::result(std::string_view name) {
  if (name != "coefficient_variances") return TheoryHandle::result(name);
  const double mse = std::get<double>(TheoryHandle::result("mse"));
  if (!options.given("covariance")) return std::vector<double>();
  std::vector<double> variances = theory::precision_diagonal(options.vector("covariance"));
  for (double& variance : variances) variance *= mse;
  return variances;
}

void glmamp_robust_evolution::evaluate(std::string_view function, In points, Out values) {
  using Method = double (RobustEvolution::*)(const theory::RobustState&, double) const;
  const std::map<std::string_view, Method> of_residual{
      {"effective_score", &RobustEvolution::effective_score},
      {"residual_cdf", &RobustEvolution::residual_cdf},
      {"residual_density", &RobustEvolution::residual_density},
      {"adjusted_residual_cdf", &RobustEvolution::adjusted_residual_cdf},
      {"adjusted_residual_density", &RobustEvolution::adjusted_residual_density}};
  const bool of_variance = function == "variance_map" || function == "b";
  require(of_variance || of_residual.contains(function), "function is \"", function,
          "\", but must be one of variance_map|b|effective_score|residual_cdf|residual_density|"
          "adjusted_residual_cdf|adjusted_residual_density");
  check_values("points", points, of_variance ? "[0, 1e120]" : "(-inf, inf)");
  if (!of_variance) require_numbers();
  const bool finished = attempt([&] {
    const RobustEvolution evolution = set_up(options);
    std::ranges::transform(points, values.begin(), [&](double point) {
      context.checkpoint();
      if (!of_variance) return (evolution.*of_residual.at(function))(state_, point);
      if (!evolution.obstacle().empty()) return not_a_number;
      const theory::RobustState state = evolution.calibrate(point);
      return function == "b" ? state.b : evolution.next_variance(state);
    });
  });
  require<CallbackFailed>(finished, "the interrupt callback stopped it");
}

GLMAMP_DEFINE_PLANNING_HANDLE(glmamp_robust_evolution)

glmamp_status glmamp_robust_evolution_evaluate(glmamp_robust_evolution* evolution, const char* function,
                                               const double* points, int64_t length, double* buffer, int64_t capacity) {
  return guard(evolution, [&] {
    const In checked = checked_array(points, length, "points");
    require(capacity >= length, "there are ", length, " points, but the buffer holds ", capacity);
    evolution->evaluate(checked_text(function, "function"), checked,
                        length == 0 ? Out() : Out(&deref(buffer, "buffer"), checked.size()));
  });
}
