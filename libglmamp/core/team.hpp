// Helper threads that take tasks alongside the calling thread.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/basics.hpp"

namespace glmamp {

// The cores that this thread may run on, or fewer if the process has a CPU quota.
int available_cores();

class Team {
 public:
  ~Team();

  // Whether a team started the present thread.
  static bool is_helper();

  // Returns when all tasks are done, and rethrows the first exception. The caller takes whatever no helper has
  // started, so it never waits for one to wake.
  void run(Index count, const std::function<void(Index)>& task);

 private:
  void hire(Index helpers);
  void help();
  void take_tasks();

  std::vector<std::thread> helpers_;
  std::mutex lock_;
  std::condition_variable wake_;
  const std::function<void(Index)>* task_ = nullptr;
  Index count_ = 0;
  bool open_ = false;
  bool dismissed_ = false;
  std::exception_ptr failure_;
  std::atomic<Index> round_ = 0, next_task_ = 0, busy_helpers_ = 0;
};

}  // namespace glmamp
