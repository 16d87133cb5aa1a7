#include "api/fit_handle.hpp"

#include "api/tables.hpp"
#include "core/rows.hpp"

using namespace glmamp;

namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool can_resume(Outcome outcome) {
  return outcome == Outcome::not_started || outcome == Outcome::running || outcome == Outcome::cancelled ||
         outcome == Outcome::iteration_limit;
}

}  // namespace

glmamp_fit::glmamp_fit() : NamedHandle(api::fit_options, api::fit_results) {}

glmamp_fit::Running::Running(glmamp_fit& fit) : fit_(fit), scope_(fit.context) {
  fit.check_changeable();
  fit.running_ = true;
}

glmamp_fit::Running::~Running() {
  fit_.running_ = false;
  fit_.context.cancel_requested = false;
}

void glmamp_fit::check_changeable() const {
  require<InvalidState>(!running_, "the fit cannot be changed or run from its own callbacks");
}

void glmamp_fit::changed(std::string_view option) {
  if (is_one_of(option, {"max_iterations", "threads", "warm_start", "inference", "level", "tested", "measure"})) return;
  if (option.starts_with("path_") && !path_) return;
  if (is_one_of(option, {"validation", "folds", "fold_count"})) return analysis_.reset();
  if (option == "start" || option == "start_intercept") coefficients_.reset();
  if (is_one_of(option, {"l1", "l2", "lambda", "alpha", "tol"})) return outdate(Outdated::penalty);
  outdate(is_one_of(option, {"weights", "failures", "memory_limit", "seed"}) ? Outdated::design : Outdated::problem);
}

void glmamp_fit::outdate(Outdated what) {
  outdated_ = std::max({outdated_, what, selected_ != nullptr ? Outdated::problem : what});
  selected_ = nullptr;
  forget_analysis();
  path_.reset();
  outcome = Outcome::not_started;
}

void glmamp_fit::forget_analysis() {
  analysis_.reset();
  null_direction_.reset();
}

void glmamp_fit::begin(bool path) {
  check_changeable();
  inputs.check(path);
  const api::Runs runs{.single = runs_.single || !path, .path = runs_.path || path};
  api::check_relevance(inputs, runs);
  inputs.configure(context);
  runs_ = runs;
}

void glmamp_fit::prepare() {
  if (outdated_ == Outdated::nothing) return;
  if (prepared_ && prepared_->coordinates.settings() != inputs.columns(false)) outdated_ = Outdated::design;
  const bool warm =
      options.flag("warm_start") && coefficients_ && coefficients_->slopes.size() == inputs.storage->columns;
  objectives_.clear();
  certificates_.clear();
  // Until this succeeds, whatever it has touched is unusable.
  if (std::exchange(outdated_, std::max(outdated_, Outdated::problem)) == Outdated::penalty && warm) {
    estimator_->change_penalty(inputs.penalty(), inputs.solver());
  } else {
    estimator_.reset();
    if (outdated_ == Outdated::design) {
      prepared_.reset();
      prepared_ = std::make_unique<PreparedDesign>(
          PreparedDesign{{context, inputs.storage, inputs.observations.weights, inputs.columns(false)}, {}});
      outdated_ = Outdated::problem;
    }
    SolverSettings solver = inputs.solver();
    if (warm) {
      solver.start = as_input(coefficients_->slopes);
      solver.start_intercept = coefficients_->intercept;
    }
    estimator_ = std::make_unique<Estimator>(*prepared_, inputs.loss(), inputs.penalty(), solver);
  }
  coefficients_ = estimator_->coefficients(inputs.penalty());
  outdated_ = Outdated::nothing;
}

bool glmamp_fit::report(Index count, double objective, double certificate) const {
  return any_rank(progress && progress(count, objective, certificate));
}

void glmamp_fit::take_step() {
  context.checkpoint_together();
  outcome = estimator_->step();
  coefficients_ = estimator_->coefficients(inputs.penalty());
  const Certificate certificate = estimator_->certificate();
  objectives_.push_back(certificate.objective);
  certificates_.push_back(certificate.summary());
  const bool stop = report(std::ssize(objectives_), objectives_.back(), certificates_.back());
  if (stop && outcome == Outcome::running) throw Cancelled();
}

void glmamp_fit::iterate(bool to_the_end) {
  begin(false);
  const Running running(*this);
  if (selected_ != nullptr) outdate(Outdated::problem);
  if (!can_resume(outcome)) return;
  forget_analysis();
  try {
    prepare();
    outcome = Outcome::running;
    const auto most = to_the_end ? static_cast<Index>(options.number("max_iterations")) : 1;
    for (Index count = 0; count < most && outcome == Outcome::running; ++count) take_step();
    if (to_the_end && outcome == Outcome::running) outcome = Outcome::iteration_limit;
  } catch (const Cancelled&) {
    outcome = Outcome::cancelled;
  } catch (const std::bad_alloc&) {
    // A step may have stopped anywhere, so the next run starts afresh.
    outdate(Outdated::problem);
    throw;
  }
}

Task glmamp_fit::task() {
  const Task task = inputs.task(context, selected_ != nullptr);
  return selected_ != nullptr ? task.at(selected_->strength) : task;
}

const Estimator& glmamp_fit::fitted() const {
  require<InvalidState>(outdated_ == Outdated::nothing,
                        "the fit has no results: run it first, and again after any change");
  return *estimator_;
}

const Coefficients& glmamp_fit::coefficients() const {
  fitted();
  return *coefficients_;
}
