#include "api/theory_handle.hpp"

#include <algorithm>

#include "theory/search.hpp"

namespace glmamp::api {
namespace {

// Continues a curve of fixed points by the parabola through the last three, if the next value is no big leap.
class Continuation {
 public:
  std::vector<double> guess(double value) const {
    if (points_.empty()) return {};
    const std::size_t count = std::min<std::size_t>(points_.size(), 3);
    const auto last = std::span(points_).last(count);
    std::vector<double> sum(last[0].u.size());
    for (const Point& point : last) {
      double weight = 1;
      for (const Point& other : last) {
        if (&other != &point) weight *= std::log(value / other.value) / std::log(point.value / other.value);
      }
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weight * point.u[k];
    }
    const auto is_near = [](double a, double b) { return std::abs(a - b) < 1; };
    return std::ranges::equal(sum, last.back().u, is_near) ? sum : last.back().u;
  }

  void record(double value, std::vector<double> u) {
    if (!u.empty()) points_.push_back({value, std::move(u)});
  }

 private:
  struct Point {
    double value;
    std::vector<double> u;
  };
  std::vector<Point> points_;
};

}  // namespace

void TheoryHandle::check_changeable() const {
  require<InvalidState>(!is_busy_, "a callback may not change or run the handle that called it");
}

void TheoryHandle::changed(std::string_view /*option*/) { answer = {}; }

bool TheoryHandle::attempt(const std::function<void()>& work) {
  check_changeable();
  const CallScope scope(context);
  const auto release = [](bool* flag) { *flag = false; };
  const std::unique_ptr<bool, decltype(release)> busy(&(is_busy_ = true));
  try {
    work();
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

void TheoryHandle::compute(const std::function<void()>& work) {
  const bool finished = attempt([&] {
    answer = {};
    work();
  });
  if (!finished) answer = {Outcome::cancelled, "the interrupt callback stopped it", {}};
}

Value TheoryHandle::result(std::string_view name) {
  if (name == "outcome") return glmamp_outcome_name(outcome(this));
  if (name == "reason") return answer.reason;
  require<InvalidState>(answer.outcome != Outcome::not_started, "there is no result ", name, " before a run");
  return answer[name];
}

void TheoryHandle::require_numbers() const {
  require<InvalidState>(answer.numbers.contains("mse"), "this needs a run or a step that has an answer",
                        answer.reason.empty() ? "" : ", but ", answer.reason);
}

void PlanningHandle::changed(std::string_view option) {
  TheoryHandle::changed(option);
  curve_.clear();
}

theory::Effort PlanningHandle::effort(const Options& settings) {
  return {settings.number("tol"), static_cast<Index>(settings.number("max_iterations"))};
}

Answer PlanningHandle::ending(const theory::FixedPoint& found) {
  const char* reason = found.outcome == Outcome::iteration_limit ? "max_iterations was reached"
                                                                 : "no fixed point was found; there may be none";
  return {found.outcome, found.outcome == Outcome::converged ? "" : reason, {{"iterations", found.evaluations}}};
}

Answer PlanningHandle::with_settings(Answer answer, const Options& settings) {
  const double ratio = settings.number("ratio");
  answer.numbers.insert({{"ratio", ratio},
                         {"sample_size", std::ceil(ratio * settings.number("columns") * (1 - 1e-12))},
                         {"threshold", settings.number("threshold")},
                         {"iterations", 0}});
  return answer;
}

void PlanningHandle::require_numeric_result(std::string_view name) const {
  const Type type = find(result_table_, name, "result").type;
  require(type == Type::number || type == Type::integer, "the result ", name, " is not a number");
}

void PlanningHandle::run() {
  compute([&] {
    std::vector<double> guess;
    answer = solve(options, guess);
  });
}

void PlanningHandle::run_curve(std::string_view option, In values) {
  const Entry& entry = find(option_table_, option, "option");
  require(entry.type == Type::number, "a curve needs a numeric option, and ", option, " is not one");
  require(!values.empty(), "values is empty");
  check_values(option, values, entry.range);
  compute([&] {
    curve_.clear();
    std::vector<Answer> curve;
    Options settings = options;
    Continuation continuation;
    for (const double value : values) {
      settings.set_number(option, value);
      std::vector<double> guess = continuation.guess(value);
      curve.push_back(solve(settings, guess));
      continuation.record(value, std::move(guess));
    }
    curve_ = std::move(curve);
    const auto failed = std::ranges::find_if(curve_, [](const Answer& a) { return a.outcome != Outcome::converged; });
    answer = failed == curve_.end() ? Answer{Outcome::converged, "", {}} : Answer{failed->outcome, failed->reason, {}};
  });
}

void PlanningHandle::get_curve(std::string_view name, double* buffer, Index capacity) const {
  if (name != "outcome") require_numeric_result(name);
  require<InvalidState>(!curve_.empty(), "there is no curve; run one to its end first");
  require(capacity >= std::ssize(curve_), "the curve has ", curve_.size(), " points, but the buffer holds ", capacity);
  std::ranges::transform(curve_, &deref(buffer, "buffer"), [&](const Answer& point) {
    return name == "outcome" ? static_cast<double>(point.outcome) : point[name];
  });
}

// Minimises over the first free option the least value over the others. Their best values are left in `best_values`.
double PlanningHandle::minimize_over(Options& settings, std::span<const std::string_view> free, std::string_view name,
                                     std::vector<double>& guess, std::vector<double>& best_values, int reach) {
  if (free.empty()) return solve(settings, guess)[name];
  const auto at = [&](double value) {
    settings.set_number(free[0], std::min(value, 1e100));
    return minimize_over(settings, free.subspan(1), name, guess, best_values, 3);
  };
  const theory::Minimum best = theory::minimum(at, typical(free[0]), reach);
  if (free.size() > 1 && std::isfinite(best.argument)) at(best.argument);
  best_values[best_values.size() - free.size()] = best.argument;
  return best.value;
}

void PlanningHandle::minimize(std::string_view option, std::string_view name) {
  require(option == "l1" || option == "l2" || option == "l1,l2" || option == "threshold", "option is \"", option,
          "\", but must be one of l1|l2|l1,l2|threshold");
  require_numeric_result(name);
  const auto free = option == "l1,l2" ? std::vector<std::string_view>{"l1", "l2"} : std::vector{option};
  compute([&] {
    Options settings = options;
    std::vector<double> guess;
    std::vector<double> best(free.size());
    minimize_over(settings, free, name, guess, best, 5);
    for (std::size_t k = 0; k < free.size(); ++k) {
      const double unreachable = free[k] == "threshold" ? 0 : infinity;
      if (std::isnan(best[k]) || best[k] == unreachable) {
        const std::string reason = std::isnan(best[k]) ? concat(name, " is not finite at any ", free[k])
                                                       : concat(name, " is least as ", free[k], " goes to ", best[k]);
        answer = {Outcome::no_finite_solution, reason, {}};
        return;
      }
      settings.set_number(free[k], best[k]);
    }
    Answer found = solve(settings, guess);
    if (found.outcome != Outcome::converged)
      found.reason = concat(name, " is least as ", option, " goes to 0, but ", found.reason);
    if (found.outcome == Outcome::converged) options = std::move(settings);
    answer = found;
  });
}

void PlanningHandle::reach(std::string_view name, double target) {
  require_numeric_result(name);
  require(target > 0 && target < infinity, "target is ", target, ", but must lie in (0, inf)");
  compute([&] {
    Options settings = options;
    std::vector<double> guess;
    const auto at = [&](double ratio) {
      settings.set_number("ratio", ratio);
      return solve(settings, guess)[name];
    };
    // With rows of variance 1 / n, counts outgrow their range as the ratio falls.
    const auto in_range = [&](double ratio) {
      try {
        return at(ratio);
      } catch (const InvalidArgument&) {
        if (ratio >= 1e9) throw;
        return not_a_number;
      }
    };
    const std::optional<double> ratio = theory::first_below(in_range, target, 1e-6, 1e9);
    if (!ratio) {
      const char* hint = options.text("normalize") == "n" ? "; with normalize \"n\", more rows are smaller rows" : "";
      answer = {
          Outcome::no_finite_solution, concat(name, " stays above ", target, " at every ratio up to 1e9", hint), {}};
      return;
    }
    settings.set_number("ratio", *ratio);
    answer = solve(settings, guess);
    options = std::move(settings);
  });
}

glmamp_status set_interrupt(TheoryHandle* handle, glmamp_interrupt_callback interrupt, void* context) noexcept {
  return guard(handle, [&] {
    handle->check_changeable();
    handle->context.interrupt = nullptr;
    if (interrupt != nullptr) handle->context.interrupt = [=] { return interrupt(context) != 0; };
  });
}

glmamp_status set_callbacks(TheoryHandle* handle, ConvexCallbacks TheoryHandle::* which, glmamp_value_callback value,
                            glmamp_prox_callback prox, void* context) noexcept {
  return guard(handle, [&] {
    handle->check_changeable();
    handle->*which = checked_callbacks(value, prox, context);
    handle->changed("");
  });
}

glmamp_outcome outcome(const TheoryHandle* handle) noexcept {
  return handle == nullptr ? GLMAMP_NOT_STARTED : static_cast<glmamp_outcome>(handle->answer.outcome);
}

}  // namespace glmamp::api
