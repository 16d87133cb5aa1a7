// A fit's life cycle: what each change outdates, and running, stepping and cancelling.
#pragma once

#include "api/handle.hpp"
#include "api/relevance.hpp"
#include "infer/analysis.hpp"

struct glmamp_fit final : glmamp::api::NamedHandle {
  // Each level includes those before it.
  enum class Outdated { nothing, penalty, problem, design };

  enum class Call { run, step, path, select, result };

  glmamp_fit();

  void check_changeable() const override;
  void changed(std::string_view option) override;
  void outdate(Outdated what);

  void set_ranks(glmamp::Index own, glmamp::Index count, glmamp::Ranks::Sum sum, void* sum_context);
  void refuse(const char* cause);
  // After either of those, even on one rank, a setter's failure stays on record for the next call made together.
  void was_set(std::string_view what, glmamp_status status) noexcept override;
  bool may_lack(std::string_view option) const override { return context.ranks && glmamp::api::is_per_row(option); }
  // Does the work on every rank, if the rows are spread, and ends in the same way on all.
  void together(Call call, std::string_view argument, const std::function<void()>& work);

  void iterate(bool to_the_end);
  void run_path();
  void select(glmamp::Index point);
  // Throws unless there are results that match the inputs.
  const glmamp::Estimator& fitted() const;
  // The loss's own transformation to the response scale.
  const glmamp::Loss& loss() const { return fitted().problem().loss->function(); }
  const glmamp::Coefficients& coefficients() const;
  // The result of that name, if it is known or can be found without the other ranks.
  const glmamp::Vector* null_direction();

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

  // A setter's failure. Setting the same thing again mends it, unless another has failed too.
  struct Refusal {
    std::optional<std::size_t> key;
    glmamp::api::Reported report;
  };

  void report_refusal();
  void agree(Call call, std::string_view argument);
  void align();
  // Returns whether the progress callback asks to stop.
  bool report(glmamp::Index count, double objective, double certificate) const;
  // Checks the inputs for a run of this kind, and reads them.
  void begin(bool path);
  void prepare();
  void take_step();
  void forget_analysis();
  // What the present fit solves, which is a point of the path if one is selected.
  glmamp::Task task();
  void adopt(glmamp::Index point);

  glmamp::api::Value result(std::string_view name) override;
  glmamp::api::Value path_result(std::string_view name) const;
  glmamp::Analysis& analysis();
  glmamp::api::Value analysis_result(std::string_view name);
  // Does the work behind a result that is computed when it is asked for.
  void compute(std::string_view name, const std::function<void()>& work);
  void find_null_direction();

  Outdated outdated_ = Outdated::design;
  bool running_ = false, keeps_refusals_ = false;
  glmamp::api::Runs runs_;
  std::optional<Refusal> refusal_;
  std::unique_ptr<glmamp::PreparedDesign> prepared_;
  std::unique_ptr<glmamp::Estimator> estimator_;
  std::optional<glmamp::Coefficients> coefficients_;  // of the last step; they outlive a change, for a warm start
  std::vector<double> objectives_, certificates_;
  std::optional<glmamp::TunedPath> path_;
  const glmamp::PathPoint* selected_ = nullptr;
  std::optional<glmamp::Analysis> analysis_;
  std::optional<glmamp::Vector> null_direction_;
};
