#include "api/fit_handle.hpp"

#include "api/tables.hpp"

using namespace glmamp;

namespace {

// Marks a handle as running, also against calls from its own callbacks.
class Running {
 public:
  Running(bool& flag, Context& context) : flag_(flag), context_(context), scope_(context) { flag_ = true; }
  ~Running() {
    flag_ = false;
    context_.cancel_requested = false;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

 private:
  bool& flag_;
  Context& context_;
  CallScope scope_;
};

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool can_resume(Outcome outcome) {
  return outcome == Outcome::not_started || outcome == Outcome::running || outcome == Outcome::cancelled ||
         outcome == Outcome::iteration_limit;
}

std::vector<double> as_list(const Vector& values) { return {values.begin(), values.end()}; }

}  // namespace

glmamp_fit::glmamp_fit() : NamedHandle(api::fit_options, api::fit_results) {}

void glmamp_fit::check_changeable() const {
  require<InvalidState>(!running_, "the fit cannot be changed or run from its own callbacks");
}

void glmamp_fit::changed(std::string_view option) {
  if (is_one_of(option, {"max_iterations", "threads", "warm_start"})) return;
  if (option == "start") coefficients_.reset();
  if (is_one_of(option, {"l1", "l2", "lambda", "alpha", "tol"})) return outdate(Outdated::penalty);
  outdate(is_one_of(option, {"weights", "memory_limit", "seed"}) ? Outdated::design : Outdated::problem);
}

void glmamp_fit::outdate(Outdated what) {
  outdated_ = std::max(outdated_, what);
  outcome = Outcome::not_started;
}

void glmamp_fit::prepare() {
  if (outdated_ == Outdated::nothing) return;
  if (prepared_ && prepared_->coordinates.settings() != inputs.columns()) outdated_ = Outdated::design;
  const bool warm =
      options.flag("warm_start") && coefficients_ && coefficients_->slopes.size() == inputs.storage->columns;
  objectives_.clear();
  certificates_.clear();
  // Until this succeeds, whatever it has touched is unusable.
  if (std::exchange(outdated_, std::max(outdated_, Outdated::problem)) == Outdated::penalty && warm) {
    estimator_->change_penalty(inputs.penalty(), options.number("tol"));
  } else {
    estimator_.reset();
    if (outdated_ == Outdated::design) {
      prepared_.reset();
      prepared_ = std::make_unique<PreparedDesign>(
          PreparedDesign{{context, inputs.storage, options.vector("weights"), inputs.columns()}, {}});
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

void glmamp_fit::take_step() {
  context.checkpoint();
  outcome = estimator_->step();
  coefficients_ = estimator_->coefficients(inputs.penalty());
  const Certificate certificate = estimator_->certificate();
  objectives_.push_back(certificate.objective);
  certificates_.push_back(certificate.summary());
  const bool stop = progress && progress(std::ssize(objectives_), objectives_.back(), certificates_.back());
  if (stop && outcome == Outcome::running) throw Cancelled();
}

void glmamp_fit::iterate(bool to_the_end) {
  check_changeable();
  inputs.check();
  inputs.configure(context);
  const Running running(running_, context);
  if (!can_resume(outcome)) return;
  try {
    prepare();
    outcome = Outcome::running;
    const auto most = to_the_end ? static_cast<Index>(options.number("max_iterations")) : 1;
    for (Index count = 0; count < most && outcome == Outcome::running; ++count) take_step();
    if (to_the_end && outcome == Outcome::running) outcome = Outcome::iteration_limit;
  } catch (const Cancelled&) {
    outcome = Outcome::cancelled;
  }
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

api::Value glmamp_fit::result(std::string_view name) {
  if (name == "outcome") return glmamp_outcome_name(static_cast<glmamp_outcome>(outcome));
  if (name == "iterations") return outdated_ == Outdated::nothing ? static_cast<double>(objectives_.size()) : 0;
  const Estimator& estimator = fitted();
  if (name == "coefficients") return as_list(coefficients_->slopes);
  if (name == "intercept") return coefficients_->intercept;
  if (name == "linear_predictor") return as_list(estimator.linear_predictor());
  if (name == "fitted")
    return as_list(estimator.linear_predictor().unaryExpr([&](double z) { return loss().response(z); }));
  if (name == "objective") return estimator.certificate().objective;
  if (name == "gap") return estimator.certificate().gap;
  if (name == "kkt") return estimator.certificate().kkt;
  if (name == "certificate") return estimator.certificate().summary();
  if (name == "methods") return estimator.solver().methods_run();
  if (name == "objective_history") return objectives_;
  if (name == "certificate_history") return certificates_;
  if (name == "l1") return inputs.penalty().l1;
  if (name == "l2") return inputs.penalty().l2;
  if (name == "scale") return estimator.scale();
  if (name == "classes") return estimator.response().classes;

  const Method* method = estimator.solver().method();
  const std::optional<Vector> own = method != nullptr ? method->inspect(name) : std::nullopt;
  require<InvalidState>(own.has_value(), "the result ", name, " needs an iteration of the solver ",
                        is_one_of(name, {"adjusted_residuals", "b"}) ? "amp" : "mlvamp");
  if (api::find(api::fit_results, name, "result").type == api::Type::vector) return as_list(*own);
  return (*own)[0];
}
