// The tests that ThreadSanitizer runs.
#include <gtest/gtest.h>

#include <latch>
#include <thread>

#include "support/sample.hpp"

namespace support {
namespace {

TEST(Threads, TwoHundredHandlesOnOneDesignGiveTheSerialResults) {
  const Sample sample({400, 40});
  const auto work = [&](int kind) {
    Fit fit = sample.fit(kind == 0 ? "logistic" : "square").set(kind == 1 ? "l1" : "l2", 5);
    return fit.set("solver", kind == 2 ? "mlvamp" : "auto").run().vector("loo_predictions");
  };
  constexpr int count = 200;
  std::vector<Numbers> results(count);
  std::latch ready(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int k = 0; k < count; ++k) {
    threads.emplace_back([&, k] {
      ready.arrive_and_wait();
      results[k] = work(k % 3);
    });
  }
  threads.clear();
  const Numbers serial[] = {work(0), work(1), work(2)};
  for (int k = 0; k < count; ++k) EXPECT_EQ(results[k], serial[k % 3]);
}

// Each problem is just large enough for its products and factorisations to be shared.
TEST(Threads, HelpersReachTheSameOptimumAsOneThread) {
  const auto compare = [](Shape shape, const char* loss, const char* penalty, double strength) {
    SCOPED_TRACE(loss);
    const Sample sample(shape);
    const auto objective = [&](int threads) {
      Fit fit = sample.fit(loss).set(penalty, strength).set("threads", threads).run();
      EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      return fit.number("objective");
    };
    EXPECT_NEAR(objective(3) / objective(1), 1, 1e-6);
  };
  compare({600, 520, Form::columns, 0.9}, "square", "l2", 1);
  compare({500, 450}, "square", "l1", 20);
  compare({6000, 40, Form::rows}, "logistic", "l2", 1);
  compare({500, 450, Form::floats}, "hinge", "l2", 500);
  compare({2000, 300, Form::sparse, 0, 10}, "poisson", "l1", 100);
}

TEST(Threads, AnotherThreadCancelsWhileCallbacksStayOnTheCallingOne) {
  struct Shared {
    std::thread::id caller = std::this_thread::get_id();
    std::latch polled{1};
    std::latch cancelled{1};
  } shared;
  const auto wait_for_cancellation = [](void* context) {
    auto& [caller, polled, cancelled] = *static_cast<Shared*>(context);
    EXPECT_EQ(std::this_thread::get_id(), caller);
    if (!cancelled.try_wait()) polled.count_down();
    cancelled.wait();
    return 0;
  };
  const Sample sample({3000, 800});
  Fit fit = sample.fit("square").set("l1", 400).set("threads", 3);
  fit.check(glmamp_fit_set_interrupt(fit.get(), wait_for_cancellation, &shared));
  const std::jthread other([&] {
    shared.polled.wait();
    glmamp_fit_cancel(fit.get());
    shared.cancelled.count_down();
  });
  EXPECT_EQ(fit.run().outcome(), GLMAMP_CANCELLED);
  EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
}

}  // namespace
}  // namespace support
