// What each of MPI's thread levels allows. These need at least two ranks.
#include <future>
#include <thread>

#include "mpi/world.hpp"

namespace support {
namespace {

int thread_level() {
  int level = 0;
  MPI_Query_thread(&level);
  return level;
}

// Each rank has one row, so the fit is the mean of their responses.
Fit mean_of(Fit fit, double response) { return fit.give(Design(1, 1, {1})).respond({response}).set("intercept", 0); }

TEST(Level, ConcurrentFitsRunUnderMultipleAndAreOtherwiseRefused) {
  const int own = rank();
  const double mean_rank = (ranks() - 1) / 2.0;
  const bool allowed = thread_level() == MPI_THREAD_MULTIPLE;
  const auto fit_on = [&](MPI_Comm communicator, double shift) {
    Fit fit;
    EXPECT_EQ(glmamp_fit_set_communicator(fit.get(), communicator), allowed ? GLMAMP_OK : GLMAMP_INVALID_ARGUMENT);
    EXPECT_EQ(glmamp_fit_run(mean_of(fit, own + shift).get()), allowed ? GLMAMP_OK : GLMAMP_INVALID_ARGUMENT);
    if (allowed) {
      expect_near(fit.vector("coefficients"), {mean_rank + shift}, 1e-9);
    } else {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "MPI_THREAD_MULTIPLE", glmamp_fit_message(fit.get()));
    }
  };
  MPI_Comm second = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &second);
  {
    const std::jthread one(fit_on, MPI_COMM_WORLD, 1);
    const std::jthread two(fit_on, second, 10);
  }
  MPI_Comm_free(&second);
}

TEST(Level, AFitThatIsHandedToAnotherThreadNeedsMultipleToo) {
  Fit fit = mean_of(world_fit(), 2 * rank());
  EXPECT_EQ(std::async(std::launch::async, glmamp_fit_run, fit.get()).get(),
            thread_level() == MPI_THREAD_MULTIPLE ? GLMAMP_OK : GLMAMP_CALLBACK_FAILED);
  expect_near(fit.run().vector("coefficients"), {ranks() - 1.0}, 1e-9);
}

// Options have no getters, but the ranks compare them.
TEST(Level, SingleMeansOneThread) {
  Fit fit = mean_of(world_fit(), 1);
  if (is_last()) fit.set("threads", 1);
  EXPECT_EQ(glmamp_fit_run(fit.get()), thread_level() == MPI_THREAD_SINGLE ? GLMAMP_OK : GLMAMP_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace support
