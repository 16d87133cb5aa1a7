// Jobs are disturbed at one allocation after another: it fails, or it is the moment of a cancellation.
#include <gtest/gtest.h>

#include <atomic>

#include "embedding/memory/heap.hpp"
#include "embedding/memory/jobs.hpp"
#include "theory/handles.hpp"

namespace support {
namespace {

using Call = std::function<glmamp_status()>;
// Makes its calls into the library through the argument, and returns its answer.
using Scenario = std::function<Numbers(const std::function<void(const Call&)>&)>;

void expect_same(const Numbers& actual, const Numbers& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t k = 0; k < actual.size(); ++k) ASSERT_NEAR(actual[k], expected[k], 1e-4);
}

// A call that meets a failed allocation must say so, succeed when repeated, and leave nothing behind.
void fail_each_allocation(const Scenario& scenario) {
  const auto attempt = [&](int64_t first, int64_t last) {
    std::atomic<bool> refused = false;
    const heap::Rule rule = [&](int64_t k) { return k >= first && k <= last && (refused = true); };
    heap::take_count();
    return scenario([&](const Call& call) {
      if (!refused) {
        const glmamp_status status = (heap::Watch(rule), call());
        if (status == GLMAMP_OK) return;
        ASSERT_TRUE(refused && status == GLMAMP_OUT_OF_MEMORY) << "status " << status;
      }
      ASSERT_EQ(call(), GLMAMP_OK);
    });
  };
  const Numbers expected = attempt(-1, -1);
  const int64_t count = heap::take_count();
  ASSERT_GT(count, 0);
  for (int64_t k = 0; k < count && !testing::Test::HasFailure(); k += heap::stride(count)) {
    SCOPED_TRACE(k);
    const int64_t before = heap::bytes_in_use();
    for (const int64_t last : {k, INT64_MAX}) expect_same(attempt(k, last), expected);
    EXPECT_EQ(heap::bytes_in_use(), before);
  }
}

class EachJob : public testing::TestWithParam<Job> {
 protected:
  const Job& job = GetParam();
  const Sample sample{job.shape};
};

TEST_P(EachJob, SurvivesAFailedAllocation) {
  fail_each_allocation([&](const auto& call) {
    Fit fit = job.fit(sample);
    int64_t length = 0;
    call([&] { return job.run(fit); });
    call([&] { return glmamp_fit_get_length(fit.get(), job.result, &length); });
    EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_EQ(fit.vector("objective_history").size(), fit.vector("certificate_history").size());
    return fit.vector(job.result);
  });
}

// Allocations stand in for a clock: they come all through a job, and in the same order each time.
TEST_P(EachJob, StopsSoonAfterACancellationAndCarriesOn) {
  const auto run_cancelled_at = [&](const Fit& fit, int64_t moment) {
    const heap::Rule rule = [&](int64_t k) { return k == moment && glmamp_fit_cancel(fit.get()) != GLMAMP_OK; };
    heap::take_count();
    EXPECT_EQ((heap::Watch(rule), job.run(fit)), GLMAMP_OK);
    return heap::take_count();
  };
  Fit whole = job.fit(sample);
  const int64_t count = run_cancelled_at(whole, -1);
  const Numbers expected = whole.vector(job.result);
  for (int64_t k = 0; k < count && !HasFailure(); k += heap::stride(count)) {
    SCOPED_TRACE(k);
    Fit fit = job.fit(sample);
    EXPECT_LT(run_cancelled_at(fit, k) - k, 200);
    if (fit.outcome() != GLMAMP_CONVERGED) {
      ASSERT_EQ(fit.outcome(), GLMAMP_CANCELLED);
      if (fit.number("iterations") > 0 && job.loss != std::string_view("huber")) {
        EXPECT_LE(fit.number("objective"), fit.vector("objective_history").back() * (1 + 1e-12));
      }
      fit.check(job.run(fit));
    }
    ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    expect_same(fit.vector(job.result), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Disturbed, EachJob, testing::ValuesIn(jobs), testing::PrintToStringParamName());

TEST(FailedAllocation, InCreatingSettingOrPredicting) {
  const int64_t starts[] = {0, 4, 9};
  const int64_t indices[] = {3, 0, 2, 1, 2, 0, 3, 1, 0};
  const double entries[] = {-1, 1, -1, 1, 1, 0.5, -1, -1, 0.5};
  const double y[] = {5.75, 4.25, 1.25, 0.75};
  fail_each_allocation([&](const auto& call) {
    glmamp_design* design = nullptr;
    glmamp_fit* fit = nullptr;
    Numbers fitted(4);
    call([&] { return (design = glmamp_design_create()) != nullptr ? GLMAMP_OK : GLMAMP_OUT_OF_MEMORY; });
    call([&] { return (fit = glmamp_fit_create()) != nullptr ? GLMAMP_OK : GLMAMP_OUT_OF_MEMORY; });
    call([&] { return glmamp_design_set_sparse(design, 4, 2, GLMAMP_COLUMN_MAJOR, starts, indices, entries, 9, 0); });
    call([&] { return glmamp_fit_set_design(fit, design); });
    call([&] { return glmamp_fit_set_response(fit, y, 4); });
    call([&] { return glmamp_fit_set_text(fit, "loss", "square"); });
    call([&] { return glmamp_fit_set_vector(fit, "penalty_factor", entries + 1, 1); });
    call([&] { return glmamp_fit_set_number(fit, "warm_start", 1); });
    for (const double l1 : {5.0, 1.0}) {
      call([&] { return glmamp_fit_set_number(fit, "l1", l1); });
      call([&] { return glmamp_fit_run(fit); });
    }
    call([&] { return glmamp_fit_predict(fit, design, nullptr, GLMAMP_LINK, fitted.data(), 4); });
    glmamp_fit_destroy(fit);
    glmamp_design_destroy(design);
    expect_same(fitted, {5, 4.5, 1.5, 1});
    return fitted;
  });
}

TEST(FailedAllocation, InTheStateEvolution) {
  const Sample sample({60, 40});
  fail_each_allocation([&](const auto& call) {
    Evolution evolution({{"l1", 0.1}, {"density", 0.3}});
    const double ratios[] = {1, 2};
    Numbers errors(2);
    call([&] { return glmamp_evolution_set_design(evolution.get(), sample.design().get()); });
    call([&] { return glmamp_evolution_step(evolution.get()); });
    call([&] { return glmamp_evolution_run_curve(evolution.get(), "ratio", ratios, 2); });
    call([&] { return glmamp_evolution_get_curve(evolution.get(), "mse", errors.data(), 2); });
    call([&] { return glmamp_evolution_minimize(evolution.get(), "l1", "mse"); });
    return Numbers{errors[0], errors[1], evolution["mse"]};
  });
}

TEST(FailedAllocation, InTheRobustEvolutionAndItsSimulation) {
  fail_each_allocation([](const auto& call) {
    Robust evolution({{"loss", "huber"}, {"ratio", 5}, {"noise", "contaminated"}});
    Simulation simulation({{"columns", 8}});
    call([&] { return glmamp_robust_evolution_run(evolution.get()); });
    call([&] { return glmamp_simulation_match_robust(simulation.get(), evolution.get()); });
    call([&] { return glmamp_simulation_run(simulation.get()); });
    return Numbers{evolution["mse"], simulation["mse"]};
  });
}

}  // namespace
}  // namespace support
