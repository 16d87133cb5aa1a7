// One iteration of each AMP solver as a multiple of one plain read of X, at 10000 x 2000.
#include <benchmark/benchmark.h>

#include <chrono>

#include "core/context.hpp"
#include "core/probe.hpp"
#include "glmamp.h"

namespace {

using namespace glmamp;

constexpr Index rows = 10000;
constexpr Index columns = 2000;

template <class Body>
double seconds(const Body& body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// As fast as the memory goes: all threads, several streams each, and one addition for each cache line.
template <class Real>
double plain_read(const Real* entries) {
  Context context;
  const Index parts = context.parts_for(infinity);
  constexpr Index streams = 4;
  constexpr Index line = 64 / sizeof(Real);
  return seconds([&] {
    context.parallel(parts, [&](Index part) {
      const Range own = share(rows * columns, part, parts);
      const Index length = own.size() / streams;
      Real sums[streams] = {};
      for (Index k = 0; k < length; k += line) {
        for (Index s = 0; s < streams; ++s) sums[s] += entries[own.begin + s * length + k];
      }
      benchmark::DoNotOptimize(sums);
    });
  });
}

template <class Real>
void iteration(benchmark::State& state, glmamp_layout layout, const char* solver, double l2) {
  static const Eigen::Vector<Real, Eigen::Dynamic> x = (random_probe(rows * columns, 1) / std::sqrt(rows)).cast<Real>();
  const Vector y = random_probe(rows, 2);
  glmamp_design* design = glmamp_design_create();
  if constexpr (std::is_same_v<Real, float>)
    glmamp_design_set_dense_float(design, rows, columns, layout, x.data(), 0);
  else
    glmamp_design_set_dense(design, rows, columns, layout, x.data(), 0);
  glmamp_fit* fit = glmamp_fit_create();
  glmamp_fit_set_design(fit, design);
  glmamp_fit_set_text(fit, "loss", "huber");
  glmamp_fit_set_text(fit, "solver", solver);
  glmamp_fit_set_number(fit, "scale", 1);
  glmamp_fit_set_number(fit, "l2", l2);
  glmamp_fit_set_number(fit, "tol", 1e-12);
  glmamp_fit_set_number(fit, "memory_limit", 0);  // no coarse copy, so that each step is one pass over X
  constexpr int steps = 10;
  glmamp_fit_set_number(fit, "max_iterations", steps);

  double fastest_read = infinity;
  double fastest_step = infinity;
  for ([[maybe_unused]] auto unused : state) {
    glmamp_fit_set_response(fit, y.data(), rows);
    glmamp_fit_step(fit);  // with the set-up
    const double step = seconds([&] { glmamp_fit_run(fit); }) / steps;
    if (glmamp_fit_outcome(fit) != GLMAMP_ITERATION_LIMIT ||
        !std::string_view(glmamp_fit_get_text(fit, "methods")).ends_with("amp")) {
      state.SkipWithError("the timed iterations were not all AMP's");
      break;
    }
    state.SetIterationTime(step);
    fastest_step = std::min(fastest_step, step);
    for (int repeat = 0; repeat < 3; ++repeat) fastest_read = std::min(fastest_read, plain_read(x.data()));
  }
  state.counters["read_ms"] = 1e3 * fastest_read;
  state.counters["reads"] = fastest_step / fastest_read;
  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
}

const bool registered = [] {
  const auto add = [](const char* name, auto* function, auto... arguments) {
    benchmark::RegisterBenchmark(name, function, arguments...)
        ->UseManualTime()
        ->Iterations(8)
        ->Unit(benchmark::kMillisecond);
  };
  add("robust AMP", iteration<double>, GLMAMP_COLUMN_MAJOR, "amp", 0);
  add("default, ridge", iteration<double>, GLMAMP_COLUMN_MAJOR, "auto", 0.01);
  add("default, no penalty", iteration<double>, GLMAMP_COLUMN_MAJOR, "auto", 0);
  add("default, ridge, row-major", iteration<double>, GLMAMP_ROW_MAJOR, "auto", 0.01);
  add("default, no penalty, row-major", iteration<double>, GLMAMP_ROW_MAJOR, "auto", 0);
  add("default, ridge, float", iteration<float>, GLMAMP_COLUMN_MAJOR, "auto", 0.01);
  return true;
}();

}  // namespace
