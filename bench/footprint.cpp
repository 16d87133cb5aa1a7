// What a large job asks of its host: the memory that it touches, and how long it can go without noticing a
// cancellation.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <chrono>
#include <fstream>

#include "support/sample.hpp"

namespace {

using namespace support;
using Clock = std::chrono::steady_clock;

// Each job is cancelled after GLMAMP_SECONDS.
int seconds_allowed() {
  const char* const given = std::getenv("GLMAMP_SECONDS");
  return given != nullptr ? std::atoi(given) : 10;
}

// The library polls at its first checkpoint 50 ms or more after the last poll.
struct Polls {
  Clock::time_point last = Clock::now();
  Clock::time_point deadline = last + std::chrono::seconds(seconds_allowed());
  std::chrono::duration<double, std::milli> longest{};

  static int poll(void* context) {
    auto& [last, deadline, longest] = *static_cast<Polls*>(context);
    const Clock::time_point before = std::exchange(last, Clock::now());
    longest = std::max<decltype(Polls::longest)>(longest, last - before);
    return last > deadline ? 1 : 0;
  }
};

double peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kilobytes = 0;
  status >> kilobytes;
  return 1024 * kilobytes;
}

struct Job {
  const char* name;
  const char* loss;
  void (*run)(Fit&);
};

void infer(Fit& fit, const char* result) {
  int64_t length = 0;
  if (fit.run().outcome() == GLMAMP_CONVERGED) glmamp_fit_get_length(fit.get(), result, &length);
}

const Job jobs[] = {
    {"lasso", "square", [](Fit& fit) { fit.set("lambda", 0.003).run(); }},
    {"ridge", "logistic", [](Fit& fit) { fit.set("l2", 1).run(); }},
    {"unpenalised", "square", [](Fit& fit) { fit.run(); }},
    {"hinge", "hinge", [](Fit& fit) { fit.set("l2", 100).run(); }},
    {"quantile", "quantile", [](Fit& fit) { fit.set("lambda", 0.003).run(); }},
    {"matrix_free", "square", [](Fit& fit) { fit.set("lambda", 0.003).set("memory_limit", 0).run(); }},
    {"mlvamp", "square", [](Fit& fit) { fit.set("l2", 100).set("solver", "mlvamp").run(); }},
    {"path", "square", [](Fit& fit) { fit.check(glmamp_fit_run_path(fit.get())); }},
    {"errors", "square", [](Fit& fit) { infer(fit, "standard_errors"); }},
    {"debiased", "square", [](Fit& fit) { infer(fit.set("lambda", 0.02), "standard_errors"); }},
    {"loo", "logistic", [](Fit& fit) { infer(fit.set("l2", 100), "loo_predictions"); }},
};

const std::pair<const char*, Shape> shapes[] = {
    {"tall", {100000, 200, Form::rows, 0.5}},          {"square", {3300, 3000, Form::columns, 0.5}},
    {"square_float", {3300, 3000, Form::floats, 0.5}}, {"wide", {1000, 20000, Form::columns, 0.5}},
    {"wide_float", {1500, 6000, Form::floats, 0.5}},   {"sparse", {50000, 20000, Form::sparse, 0, 200}},
    {"huge", {12000, 10000, Form::columns, 0.5}},
};

void measure(benchmark::State& state, const Shape* shape, const Job* job) {
  static std::pair<const Shape*, std::unique_ptr<Sample>> drawn;
  if (drawn.first != shape) drawn = {shape, std::make_unique<Sample>(*shape)};
  const Sample& sample = *drawn.second;
  while (state.KeepRunning()) {
    Fit fit = sample.fit(job->loss);
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;  // resets the peak
    const double before = peak_resident_bytes();
    Polls polls;
    fit.check(glmamp_fit_set_interrupt(fit.get(), Polls::poll, &polls));
    job->run(fit);
    Polls::poll(&polls);
    state.counters["memory_over_x"] = (peak_resident_bytes() - before) / sample.bytes();
    state.counters["longest_ms"] = polls.longest.count();
    state.SetLabel(fit.text("outcome"));
  }
}

const bool registered = [] {
  for (const auto& [name, shape] : shapes) {
    for (const Job& job : jobs) {
      benchmark::RegisterBenchmark((std::string(name) + "/" + job.name).c_str(), measure, &shape, &job)
          ->Iterations(1)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
