// The tests, under the MPI thread level that the argument names, and what can only be checked before MPI starts or
// after it ends.
#include <map>

#include "mpi/world.hpp"

namespace {

void expect_refusal_without_mpi() {
  const support::Fit fit;
  EXPECT_EQ(glmamp_fit_set_communicator(fit.get(), MPI_COMM_WORLD), GLMAMP_INVALID_ARGUMENT);
  EXPECT_EQ(glmamp_fit_set_fortran_communicator(fit.get(), 0), GLMAMP_INVALID_ARGUMENT);
  EXPECT_TRUE(std::string(glmamp_fit_message(fit.get())).starts_with("MPI is not running"));
}

class Mpi : public testing::Environment {
 public:
  explicit Mpi(int thread_level) : thread_level_(thread_level) {}

 private:
  void SetUp() override {
    expect_refusal_without_mpi();
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, thread_level_, &provided);
    EXPECT_EQ(provided, thread_level_);
  }

  void TearDown() override {
    const support::Fit late = support::world_fit();
    const bool is_spread = support::ranks() > 1;
    MPI_Finalize();
    expect_refusal_without_mpi();
    EXPECT_EQ(glmamp_fit_run(late.get()), is_spread ? GLMAMP_CALLBACK_FAILED : GLMAMP_INVALID_STATE);
  }

  int thread_level_;
};

}  // namespace

int main(int argc, char** argv) {
  GTEST_FLAG_SET(brief, true);
  testing::InitGoogleTest(&argc, argv);
  const std::map<std::string, int> levels = {{"single", MPI_THREAD_SINGLE},
                                             {"funneled", MPI_THREAD_FUNNELED},
                                             {"serialized", MPI_THREAD_SERIALIZED},
                                             {"multiple", MPI_THREAD_MULTIPLE}};
  testing::AddGlobalTestEnvironment(new Mpi(levels.at(argc > 1 ? argv[1] : "funneled")));
  return RUN_ALL_TESTS();
}
