// A fit's life cycle: what each change outdates, and running, stepping and cancelling.
#pragma once

#include "api/fit_settings.hpp"
#include "api/handle.hpp"
#include "solve/estimator.hpp"

struct glmamp_fit final : glmamp::api::NamedHandle {
  // Each level includes those before it.
  enum class Outdated { nothing, penalty, problem, design };

  glmamp_fit();

  void check_changeable() const override;
  void changed(std::string_view option) override;
  void outdate(Outdated what);

  void iterate(bool to_the_end);
  // Throws unless there are results that match the inputs.
  const glmamp::Estimator& fitted() const;
  // The loss's own transformation to the response scale.
  const glmamp::Loss& loss() const { return fitted().problem().loss->function(); }
  const glmamp::Coefficients& coefficients() const;

  glmamp::api::FitInputs inputs{options};
  glmamp::Context context;
  std::function<bool(glmamp::Index, double, double)> progress;
  glmamp::Outcome outcome = glmamp::Outcome::not_started;

 private:
  glmamp::api::Value result(std::string_view name) override;
  void prepare();
  void take_step();

  Outdated outdated_ = Outdated::design;
  bool running_ = false;
  std::unique_ptr<glmamp::PreparedDesign> prepared_;
  std::unique_ptr<glmamp::Estimator> estimator_;
  std::optional<glmamp::Coefficients> coefficients_;  // of the last step; they outlive a change, for a warm start
  std::vector<double> objectives_, certificates_;
};
