#include "api/evolution_handles.hpp"
#include "theory/simulation.hpp"

using namespace glmamp;
using namespace glmamp::api;

namespace {

// The fit labels each column by its index, but in the theory all columns have the label 0.
ConvexCallbacks unlabelled(ConvexCallbacks& penalty) {
  return {[](void* context, Index count, const double* /*label*/, const double* point, double* value) {
            const ConvexCallbacks& inner = *static_cast<ConvexCallbacks*>(context);
            return inner.value(inner.context, count, std::vector<double>(count).data(), point, value);
          },
          [](void* context, Index count, const double* /*label*/, const double* point, const double* step, double* prox,
             double* slope) {
            const ConvexCallbacks& inner = *static_cast<ConvexCallbacks*>(context);
            return inner.prox(inner.context, count, std::vector<double>(count).data(), point, step, prox, slope);
          },
          &penalty};
}

}  // namespace

struct glmamp_simulation final : TheoryHandle {
  glmamp_simulation() : TheoryHandle(simulation_options, simulation_results) {}

  void changed(std::string_view option) override {
    TheoryHandle::changed(option);
    sample_ = {};
  }

  void match(const TheoryHandle& evolution) {
    check_changeable();
    Options settings(simulation_options);
    for (const Entry& entry : simulation_options) {
      const std::string_view name = entry.name;
      const bool is_own =
          name == "seed" || name == "threads" || name == "tol" || (name == "columns" && !evolution.options.given(name));
      const Options& source = is_own ? options : evolution.options;
      if (!source.given(name)) continue;
      if (entry.type == Type::text) {
        settings.set_text(name, source.text(name));
      } else if (entry.type == Type::vector) {
        settings.set_vector(name, source.vector(name));
      } else {
        settings.set_number(name, source.number(name));
      }
    }
    options = std::move(settings);  // a copy could fail halfway
    loss_callbacks = evolution.loss_callbacks;
    penalty_callbacks = evolution.penalty_callbacks;
    changed("");
  }

  void draw() {
    compute([&] {
      draw_sample();
      answer = {Outcome::running, "", {}};
    });
  }

  void run() {
    compute([&] {
      draw_sample();
      fit();
    });
  }

  void measure(In coefficients) {
    require<InvalidState>(!sample_.x.empty(), "draw a problem before measuring an estimate of it");
    require(std::ssize(coefficients) == sample_.columns, "coefficients has length ", coefficients.size(),
            ", but the problem has ", sample_.columns, " columns");
    check_values("coefficients", coefficients, "(-inf, inf)");
    compute([&] { answer = {Outcome::running, "", measured({coefficients.begin(), coefficients.end()})}; });
  }

 private:
  void draw_sample() {
    sample_ = {};
    estimate_.clear();
    const double columns = options.given("columns") ? options.number("columns") : 500;
    const double rows = std::round(read_ratio(options) * columns);
    require(rows >= 1, "ratio * columns is ", read_ratio(options) * columns, ", which leaves no row");
    require(rows * columns <= 0x1p31, "a simulation takes at most 2^31 entries, not ", rows, " x ", columns);
    problem_ = read_problem(options, read_ratio(options), loss_callbacks, penalty_callbacks);
    sample_ = theory::draw(problem_, static_cast<Index>(rows), static_cast<Index>(columns),
                           static_cast<std::uint64_t>(options.number("seed")), checkpoint());
  }

  Numbers measured(std::vector<double> estimate) {
    const theory::Measurement measurement = theory::measure(problem_, sample_, estimate);
    estimate_ = std::move(estimate);
    Numbers numbers = numbers_of(measurement);
    numbers.insert({{"rmse", std::sqrt(measurement.x.mse())}, {"mae", measurement.mae}});
    return numbers;
  }

  // Through the public interface, so that what is measured is what a caller's own fit would give.
  void fit() {
    const std::unique_ptr<glmamp_design, void (*)(glmamp_design*)> design(glmamp_design_create(),
                                                                          glmamp_design_destroy);
    const std::unique_ptr<glmamp_fit, void (*)(glmamp_fit*)> owner(glmamp_fit_create(), glmamp_fit_destroy);
    glmamp_fit* const fit = owner.get();
    if (!design || !owner) throw std::bad_alloc();
    const auto check = [&](glmamp_status status) {
      require<OverMemoryCap>(status != GLMAMP_OUT_OF_MEMORY, "out of memory");
      require<CallbackFailed>(status != GLMAMP_CALLBACK_FAILED, glmamp_fit_message(fit));
      require(status == GLMAMP_OK, "the simulated problem cannot be fitted: ", glmamp_fit_message(fit));
    };
    const auto pass = [&](const char* name) { check(glmamp_fit_set_number(fit, name, options.number(name))); };

    check(
        glmamp_design_set_dense(design.get(), sample_.rows, sample_.columns, GLMAMP_COLUMN_MAJOR, sample_.x.data(), 0));
    check(glmamp_fit_set_design(fit, design.get()));
    check(glmamp_fit_set_response(fit, sample_.y.data(), sample_.rows));
    check(glmamp_fit_set_number(fit, "intercept", 0));
    for (const char* name : {"tol", "threads"}) pass(name);
    const std::string loss(problem_.loss.shape == theory::Term::Shape::quadratic ? "square" : options.text("loss"));
    if (loss_callbacks) {
      check(glmamp_fit_set_loss_callbacks(fit, loss_callbacks.value, loss_callbacks.prox, loss_callbacks.context));
    } else {
      check(glmamp_fit_set_text(fit, "loss", loss.c_str()));
      if (loss == "quantile") pass("tau");
      if (loss == "huber" || loss == "logcosh") {
        pass("threshold");
        check(glmamp_fit_set_number(fit, "scale", 1));
      }
    }
    if (penalty_callbacks) {
      const ConvexCallbacks shared = unlabelled(penalty_callbacks);
      check(glmamp_fit_set_penalty_callbacks(fit, shared.value, shared.prox, shared.context));
    } else {
      for (const char* name : {"l1", "l2", "lower", "upper"}) {
        if (options.given(name)) pass(name);
      }
    }
    const auto poll = [](void* shared) -> int { return static_cast<Context*>(shared)->interrupt(); };
    if (context.interrupt) check(glmamp_fit_set_interrupt(fit, poll, &context));

    check(glmamp_fit_run(fit));
    const glmamp_outcome ending = glmamp_fit_outcome(fit);
    Answer found{static_cast<Outcome>(ending), "", {}};
    if (ending == GLMAMP_CONVERGED || ending == GLMAMP_STALLED || ending == GLMAMP_ITERATION_LIMIT) {
      std::vector<double> estimate(sample_.columns);
      check(glmamp_fit_get_vector(fit, "coefficients", estimate.data(), sample_.columns));
      found.numbers = measured(std::move(estimate));
      check(glmamp_fit_get_number(fit, "iterations", &found.numbers["iterations"]));
    } else {
      found.reason = concat("the fit ended with the outcome \"", glmamp_outcome_name(ending), "\"");
    }
    answer = std::move(found);
  }

  Value result(std::string_view name) override {
    const std::map<std::string_view, const std::vector<double>*> arrays{
        {"x", &sample_.x}, {"y", &sample_.y}, {"truth", &sample_.truth}, {"coefficients", &estimate_}};
    if (!arrays.contains(name) && name != "rows" && name != "columns") return TheoryHandle::result(name);
    require<InvalidState>(!sample_.x.empty(), "there is no result ", name, " before a problem is drawn");
    if (arrays.contains(name)) return *arrays.at(name);
    return static_cast<double>(name == "rows" ? sample_.rows : sample_.columns);
  }

  theory::Problem problem_;
  theory::Sample sample_{};
  std::vector<double> estimate_;
};

GLMAMP_DEFINE_THEORY_HANDLE(glmamp_simulation)

glmamp_status glmamp_simulation_set_penalty_callbacks(glmamp_simulation* simulation, glmamp_value_callback value,
                                                      glmamp_prox_callback prox, void* context) {
  return set_callbacks(simulation, &TheoryHandle::penalty_callbacks, value, prox, context);
}

glmamp_status glmamp_simulation_match(glmamp_simulation* simulation, const glmamp_evolution* evolution) {
  return guard(simulation, [&] { simulation->match(deref(evolution, "evolution")); });
}

glmamp_status glmamp_simulation_match_robust(glmamp_simulation* simulation, const glmamp_robust_evolution* evolution) {
  return guard(simulation, [&] { simulation->match(deref(evolution, "evolution")); });
}

glmamp_status glmamp_simulation_draw(glmamp_simulation* simulation) {
  return guard(simulation, [&] { simulation->draw(); });
}

glmamp_status glmamp_simulation_measure(glmamp_simulation* simulation, const double* coefficients, int64_t length) {
  return guard(simulation, [&] { simulation->measure(checked_array(coefficients, length, "coefficients")); });
}
