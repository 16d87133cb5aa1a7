// What a host may do to its process: fork, limit its memory, change its arithmetic and load a BLAS of its own.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <fstream>
#include <functional>
#include <thread>

#include "support/sample.hpp"

extern "C" int refusals_of_enum(glmamp_design* design, int code);

namespace support {
namespace {

#ifdef GLMAMP_SANITIZED
#define SKIP_IF_SANITIZED() GTEST_SKIP() << "the sanitizer's own allocator does not survive this"
#else
#define SKIP_IF_SANITIZED()
#endif

// The exit code of `work` in a child, or -1 if it crashes or hangs.
int in_child(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(work());
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// As `ulimit -v` does, with this many bytes to spare.
void limit_address_space(rlim_t spare) {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit limit{spare == RLIM_INFINITY ? spare : pages * getpagesize() + spare, RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &limit);
}

TEST(Process, ForksWhileOtherThreadsFit) {
  SKIP_IF_SANITIZED();
  const Sample sample({800, 300, Form::columns, 0.9});
  const auto estimates = [&] { return sample.fit("square").set("l2", 1).set("threads", 2).run().estimates(); };
  const Numbers expected = estimates();
  const auto keep_fitting = [&](const std::stop_token& stop) {
    while (!stop.stop_requested()) EXPECT_EQ(estimates(), expected);
  };
  const std::jthread others[] = {std::jthread(keep_fitting), std::jthread(keep_fitting)};
  for (int repeat = 0; repeat < 30; ++repeat) ASSERT_EQ(in_child([&] { return estimates() != expected; }), 0);
}

TEST(Process, UnderAnyAddressSpaceLimitAFitSucceedsOrSaysSoInSilence) {
  SKIP_IF_SANITIZED();
  const Sample sample({800, 300, Form::columns, 0.9});
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::vector<int> statuses;
  for (rlim_t spare = 0; spare < 600 << 20; spare += spare < 16 << 20 ? 1 << 19 : 12 << 20) {
    statuses.push_back(in_child([&]() -> int {
      const Fit fit = sample.fit("square").set("l1", 1).set("threads", 2);
      limit_address_space(spare);
      const glmamp_status status = glmamp_fit_run(fit.get());
      limit_address_space(RLIM_INFINITY);
      std::fflush(nullptr);
      return glmamp_fit_run(fit.get()) == GLMAMP_OK && fit.outcome() == GLMAMP_CONVERGED ? status : 99;
    }));
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  for (const int status : statuses) EXPECT_TRUE(status == GLMAMP_OK || status == GLMAMP_OUT_OF_MEMORY) << status;
  EXPECT_EQ(statuses.front(), GLMAMP_OUT_OF_MEMORY);
  EXPECT_EQ(statuses.back(), GLMAMP_OK);
}

TEST(Process, AProblemTooLargeForMemoryIsRefusedBeforeAnyProduct) {
  SKIP_IF_SANITIZED();
  const auto never = [](void*, int64_t, const double*, int64_t, double*) -> int { _exit(99); };
  const auto status_with = [&](int64_t columns) {
    return in_child([&]() -> int {
      const Design design;
      limit_address_space(1 << 30);
      const glmamp_status status = glmamp_design_set_operator(design.get(), 2, columns, never, never, nullptr);
      return status != GLMAMP_OK ? status : glmamp_fit_run(Fit(design, {1, 2}).get());
    });
  };
  EXPECT_EQ(status_with(int64_t{1} << 40), GLMAMP_OUT_OF_MEMORY);
  EXPECT_EQ(status_with((int64_t{1} << 40) + 1), GLMAMP_INVALID_ARGUMENT);
}

TEST(Process, TheHostsRoundingModeIsKeptAndChangesNothing) {
  const Sample sample({100, 20});
  const auto estimates = [&] { return sample.fit("logistic").set("l1", 1).run().estimates(); };
  const Numbers expected = estimates();
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(estimates(), expected);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

#ifdef GLMAMP_HOST_OPENBLAS
TEST(Process, TheHostsOpenBlasAndOursDoNotMeet) {
  void* const theirs = dlopen(GLMAMP_HOST_OPENBLAS, RTLD_NOW | RTLD_GLOBAL);
  void* const ours = dlopen(GLMAMP_LIBRARY, RTLD_NOW);
  ASSERT_TRUE(theirs != nullptr && ours != nullptr) << dlerror();
  for (const char* name : {"dsyrk_", "openblas_set_num_threads", "blas_memory_alloc", "xerbla_"}) {
    EXPECT_NE(dlsym(theirs, name), nullptr);
    EXPECT_EQ(dlsym(ours, name), nullptr) << name;
  }
  const auto set_threads = reinterpret_cast<void (*)(int)>(dlsym(theirs, "openblas_set_num_threads"));
  const auto get_threads = reinterpret_cast<int (*)()>(dlsym(theirs, "openblas_get_num_threads"));
  const Sample sample({800, 300, Form::columns, 0.9});
  const auto estimates_beside = [&](int threads) {
    set_threads(threads);
    Numbers estimates = sample.fit("square").set("threads", 1).run().estimates();
    EXPECT_EQ(get_threads(), threads);
    return estimates;
  };
  EXPECT_EQ(estimates_beside(3), estimates_beside(1));
}
#endif

TEST(Process, MayPassAnyIntAsAnEnum) {
  const Design design(1, 1, {1});
  for (const int code : {-1, 8, INT32_MAX}) EXPECT_EQ(refusals_of_enum(design.get(), code), 3);
}

}  // namespace
}  // namespace support
