// The handles of the two state evolutions. Each keeps the last problem that it solved or stepped, and its state.
#pragma once

#include <optional>

#include "api/tables.hpp"
#include "api/theory_handle.hpp"
#include "theory/evolution.hpp"
#include "theory/robust.hpp"

struct glmamp_evolution final : glmamp::api::PlanningHandle {
  glmamp_evolution() : PlanningHandle(glmamp::api::evolution_options, glmamp::api::evolution_results) {}

  void step();
  double expect(std::string_view over, glmamp_value_callback function, void* function_context);

 private:
  glmamp::api::Answer solve(const glmamp::api::Options& settings, std::vector<double>& guess) override;
  double typical(std::string_view option) override;
  void set_up(const glmamp::api::Options& settings);
  glmamp::api::Answer describe(glmamp::api::Answer answer, const glmamp::api::Options& settings) const;

  std::optional<glmamp::theory::Evolution> evolution_;
  glmamp::theory::State state_{};
};

struct glmamp_robust_evolution final : glmamp::api::PlanningHandle {
  glmamp_robust_evolution()
      : PlanningHandle(glmamp::api::robust_evolution_options, glmamp::api::robust_evolution_results) {}

  void step();
  void evaluate(std::string_view function, glmamp::In points, glmamp::Out values);

 private:
  glmamp::api::Answer solve(const glmamp::api::Options& settings, std::vector<double>& guess) override;
  double typical(std::string_view option) override;
  glmamp::api::Value result(std::string_view name) override;
  glmamp::theory::RobustEvolution set_up(const glmamp::api::Options& settings);
  glmamp::api::Answer describe(glmamp::api::Answer answer, const glmamp::api::Options& settings) const;

  std::optional<glmamp::theory::RobustEvolution> evolution_;
  glmamp::theory::RobustState state_{};
};
