// What the companion accepts as a communicator. These need at least two ranks.
#include "mpi/world.hpp"

namespace support {
namespace {

class Communicator : public testing::Test {
 protected:
  void SetUp() override { MPI_Comm_split(MPI_COMM_WORLD, rank() % 2, 0, &half); }
  void TearDown() override { MPI_Comm_free(&half); }

  // The run must not go on to fit this rank's rows as if they were all.
  static void expect_refusal(MPI_Comm communicator, const char* cause) {
    Fit fit;
    EXPECT_EQ(glmamp_fit_set_communicator(fit.get(), communicator), GLMAMP_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, glmamp_fit_message(fit.get()));
    fit.give(Design(2, 1, {1, 2})).respond({1, 2});
    EXPECT_EQ(glmamp_fit_run(fit.get()), GLMAMP_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, glmamp_fit_message(fit.get()));
  }

  MPI_Comm half = MPI_COMM_NULL;
};

TEST_F(Communicator, RefusesWhatCannotAddUpItsRanks) {
  EXPECT_EQ(glmamp_fit_set_communicator(nullptr, MPI_COMM_WORLD), GLMAMP_INVALID_ARGUMENT);
  expect_refusal(MPI_COMM_NULL, "MPI_COMM_NULL");
  MPI_Comm between = MPI_COMM_NULL;
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank() % 2, 0, &between);
  expect_refusal(between, "intercommunicator");
  MPI_Comm_free(&between);
}

// Each rank has the row x = 1, y = rank^2, so a fit is the mean of rank^2 over its own communicator.
TEST_F(Communicator, KeepsGroupsApart) {
  Fit fit;
  fit.check(glmamp_fit_set_communicator(fit.get(), half));
  fit.give(Design(1, 1, {1})).respond({1.0 * rank() * rank()}).set("intercept", 0).run();
  double sum = 0;
  for (int other = rank() % 2; other < ranks(); other += 2) sum += other * other;
  EXPECT_NEAR(fit.vector("coefficients")[0], sum / ranks(half), 1e-6);
}

// Each rank has one row with a single 1, in a column of its own, where a ridge of 1 gives the coefficient y / 2.
TEST_F(Communicator, AddsUpLongVectorsInPieces) {
  constexpr int64_t p = (1 << 20) + 2;
  const int64_t starts[] = {0, 1};
  const int64_t column = p - 1 - rank();
  const double entry = 1;
  const Design design;
  design.check(glmamp_design_set_sparse(design.get(), 1, p, GLMAMP_ROW_MAJOR, starts, &column, &entry, 1, 0));
  Fit fit = world_fit().give(design).respond({2.0 + 2 * rank()}).set("intercept", 0).set("l2", 1).set("tol", 1e-11);
  Numbers expected(p);
  for (int other = 0; other < ranks(); ++other) expected[p - 1 - other] = 1 + other;
  expect_near(fit.run().vector("coefficients"), expected, 1e-4);
}

}  // namespace
}  // namespace support
