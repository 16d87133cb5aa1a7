// The tests, and what can only be checked before MPI starts or after it ends.
#include "mpi/world.hpp"

namespace {

void expect_refusal_without_mpi() {
  const support::Fit fit;
  EXPECT_EQ(glmamp_fit_set_communicator(fit.get(), MPI_COMM_WORLD), GLMAMP_INVALID_ARGUMENT);
  EXPECT_EQ(glmamp_fit_set_fortran_communicator(fit.get(), 0), GLMAMP_INVALID_ARGUMENT);
  EXPECT_TRUE(std::string(glmamp_fit_message(fit.get())).starts_with("MPI is not running"));
}

class Mpi : public testing::Environment {
  void SetUp() override {
    expect_refusal_without_mpi();
    MPI_Init(nullptr, nullptr);
  }

  void TearDown() override {
    const support::Fit late = support::world_fit();
    const bool is_spread = support::ranks() > 1;
    MPI_Finalize();
    expect_refusal_without_mpi();
    EXPECT_EQ(glmamp_fit_run(late.get()), is_spread ? GLMAMP_CALLBACK_FAILED : GLMAMP_INVALID_STATE);
  }
};

}  // namespace

int main(int argc, char** argv) {
  GTEST_FLAG_SET(brief, true);
  testing::InitGoogleTest(&argc, argv);
  testing::AddGlobalTestEnvironment(new Mpi);
  return RUN_ALL_TESTS();
}
