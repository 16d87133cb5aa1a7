// The host exits, or closes the library, with no regard for what its other threads are doing.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <thread>

#include "support/sample.hpp"
#include "theory/handles.hpp"

namespace support {
namespace {

// Exits while another thread repeats `work`, with status 0 if that always has the same result. Streams are flushed
// after all exit handlers and destructors, so a stream's writer can hold the process there for a whole repeat.
[[noreturn]] void exit_during(const std::function<Numbers()>& work) {
  static std::atomic<int> repeats = 0;
  alarm(60);
  const std::jthread other([&, expected = work()] {
    while (work() == expected) ++repeats;
    _exit(1);
  });
  cookie_io_functions_t stream{};
  stream.write = [](void*, const char*, size_t) -> ssize_t {
    for (const int before = repeats; repeats < before + 2;) std::this_thread::yield();
    _exit(0);
  };
  std::fputc('.', fopencookie(nullptr, "w", stream));
  std::exit(2);
}

TEST(Exit, LeavesAFitUnharmed) {
  const Sample sample({800, 300, Form::columns, 0.9});
  const auto fit = [&] { return sample.fit("square").set("l2", 1).set("threads", 2).run().estimates(); };
  EXPECT_EXIT(exit_during(fit), testing::ExitedWithCode(0), "");
}

// It reads tables of quadrature nodes and of logistic noise that are static objects.
TEST(Exit, LeavesAStateEvolutionUnharmed) {
  const Settings settings{{"teacher", "logistic"}, {"loss", "logistic"}, {"ratio", 2}, {"l2", 1}};
  const auto evolve = [&] { return Numbers{Evolution(settings).run()["mse"]}; };
  EXPECT_EXIT(exit_during(evolve), testing::ExitedWithCode(0), "");
}

// A copy is opened, because this program's own link would keep the original loaded.
TEST(Exit, DlcloseLeavesTheLibraryLoaded) {
  const std::string copy = testing::TempDir() + "libglmamp-" + std::to_string(getpid()) + ".so";
  std::filesystem::copy_file(GLMAMP_LIBRARY, copy);
  void* const library = dlopen(copy.c_str(), RTLD_NOW);
  std::filesystem::remove(copy);
  ASSERT_NE(library, nullptr) << dlerror();
  ASSERT_EQ(dlclose(library), 0);
  EXPECT_EQ(dlopen(copy.c_str(), RTLD_NOW | RTLD_NOLOAD), library);
}

}  // namespace
}  // namespace support
