// A fit's life cycle: what each change outdates, and running, stepping and cancelling.
#pragma once

#include "api/fit_settings.hpp"
#include "api/handle.hpp"
#include "infer/analysis.hpp"

struct glmamp_fit final : glmamp::api::NamedHandle {
  // Each level includes those before it.
  enum class Outdated { nothing, penalty, problem, design };

  glmamp_fit();

  void check_changeable() const override;
  void changed(std::string_view option) override;
  void outdate(Outdated what);

  void iterate(bool to_the_end);
  void run_path();
  void select(glmamp::Index point);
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
  // Marks the handle as running, also against calls from its own callbacks.
  class Running {
   public:
    explicit Running(glmamp_fit& fit);
    ~Running();
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;

   private:
    glmamp_fit& fit_;
    glmamp::CallScope scope_;
  };

  void prepare();
  void take_step();
  // What the present fit solves, which is a point of the path if one is selected.
  glmamp::Task task();
  void adopt(glmamp::Index point);

  glmamp::api::Value result(std::string_view name) override;
  glmamp::api::Value path_result(std::string_view name) const;
  // Empty for a name that is not the analysis's.
  std::optional<glmamp::api::Value> analysis_result(std::string_view name);

  Outdated outdated_ = Outdated::design;
  bool running_ = false;
  std::unique_ptr<glmamp::PreparedDesign> prepared_;
  std::unique_ptr<glmamp::Estimator> estimator_;
  std::optional<glmamp::Coefficients> coefficients_;  // of the last step; they outlive a change, for a warm start
  std::vector<double> objectives_, certificates_;
  std::optional<glmamp::TunedPath> path_;
  const glmamp::PathPoint* selected_ = nullptr;
  std::optional<glmamp::Analysis> analysis_;
};
