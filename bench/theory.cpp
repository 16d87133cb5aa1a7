// State evolution through the C interface, from a new handle to the answer.
#include <benchmark/benchmark.h>

#include <cmath>
#include <memory>
#include <vector>

#include "glmamp.h"

namespace {

using Handle = std::unique_ptr<glmamp_evolution, void (*)(glmamp_evolution*)>;

Handle problem(const char* loss, const char* teacher, double l1) {
  Handle handle(glmamp_evolution_create(), glmamp_evolution_destroy);
  glmamp_evolution_set_text(handle.get(), "loss", loss);
  glmamp_evolution_set_text(handle.get(), "teacher", teacher);
  glmamp_evolution_set_number(handle.get(), "ratio", 2);
  glmamp_evolution_set_number(handle.get(), "density", 0.3);
  glmamp_evolution_set_number(handle.get(), "l1", l1);
  glmamp_evolution_set_number(handle.get(), "l2", 0.01);
  return handle;
}

void check(benchmark::State& state, const Handle& handle) {
  if (glmamp_evolution_outcome(handle.get()) != GLMAMP_CONVERGED) state.SkipWithError("no convergence");
}

void point(benchmark::State& state, const char* loss, const char* teacher, double l1) {
  while (state.KeepRunning()) {
    const Handle handle = problem(loss, teacher, l1);
    glmamp_evolution_run(handle.get());
    check(state, handle);
  }
}

// 100 ratios from 0.1 to 10.
void curve(benchmark::State& state, const char* loss, const char* teacher, double l1) {
  std::vector<double> ratios(100);
  for (int k = 0; k < 100; ++k) ratios[k] = 0.1 * std::pow(100, k / 99.0);
  while (state.KeepRunning()) {
    const Handle handle = problem(loss, teacher, l1);
    glmamp_evolution_run_curve(handle.get(), "ratio", ratios.data(), 100);
    check(state, handle);
  }
}

void best(benchmark::State& state, const char* option) {
  while (state.KeepRunning()) {
    const Handle handle = problem("logistic", "logistic", 0.1);
    glmamp_evolution_minimize(handle.get(), option, "mse");
    check(state, handle);
  }
}

void robust_point(benchmark::State& state, const char* noise) {
  while (state.KeepRunning()) {
    glmamp_robust_evolution* handle = glmamp_robust_evolution_create();
    glmamp_robust_evolution_set_text(handle, "loss", "huber");
    glmamp_robust_evolution_set_text(handle, "noise", noise);
    glmamp_robust_evolution_set_number(handle, "ratio", 5);
    glmamp_robust_evolution_run(handle);
    if (glmamp_robust_evolution_outcome(handle) != GLMAMP_CONVERGED) state.SkipWithError("no convergence");
    glmamp_robust_evolution_destroy(handle);
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pasted into names
#define GLMAMP_POINT_AND_CURVE(name, ...)                                     \
  BENCHMARK_CAPTURE(point, name, __VA_ARGS__)->Unit(benchmark::kMillisecond); \
  BENCHMARK_CAPTURE(curve, name, __VA_ARGS__)->Unit(benchmark::kMillisecond)
// NOLINTEND(bugprone-macro-parentheses)

GLMAMP_POINT_AND_CURVE(logistic_ridge, "logistic", "sign", 0);
GLMAMP_POINT_AND_CURVE(logistic_net, "logistic", "sign", 0.1);
GLMAMP_POINT_AND_CURVE(logistic_net_logistic_teacher, "logistic", "logistic", 0.1);
GLMAMP_POINT_AND_CURVE(hinge_ridge, "hinge", "sign", 0);
GLMAMP_POINT_AND_CURVE(hinge_net, "hinge", "sign", 0.1);
BENCHMARK_CAPTURE(point, poisson_net, "poisson", "poisson", 0.1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(best, l1, "l1")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(best, l1_and_l2, "l1,l2")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(robust_point, contaminated, "contaminated")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(robust_point, cauchy, "cauchy")->Unit(benchmark::kMillisecond);

}  // namespace
