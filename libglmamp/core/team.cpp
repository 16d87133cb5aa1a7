#include "core/team.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <utility>

#include "core/cpu_quota.hpp"

namespace glmamp {
namespace {

constinit thread_local bool helping = false;

// Read as the library loads, so that no call opens a file, or takes a lock that a fork could leave held.
const std::optional<int> quota = cpu_quota();

// Threads that start meanwhile inherit the mask, so the host's signal handlers never run on them.
class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
    pthread_sigmask(SIG_BLOCK, &blocked, &saved_);
  }
  ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;

 private:
  sigset_t saved_;
};

}  // namespace

bool Team::is_helper() { return helping; }

int available_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return std::min(cores, quota.value_or(cores));
}

Team::~Team() {
  {
    const std::scoped_lock guard(lock_);
    dismissed_ = true;
    ++round_;
  }
  wake_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::run(Index count, const std::function<void(Index)>& task) {
  hire(count - 1);
  {
    const std::scoped_lock guard(lock_);
    task_ = &task;
    count_ = count;
    next_task_ = 0;
    open_ = true;
    ++round_;
  }
  wake_.notify_all();
  take_tasks();
  {
    const std::scoped_lock guard(lock_);
    open_ = false;
  }
  while (busy_helpers_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::hire(Index helpers) {
  if (std::ssize(helpers_) >= helpers) return;
  const BlockedSignals blocked;
  try {
    while (std::ssize(helpers_) < helpers) helpers_.emplace_back(&Team::help, this);
  } catch (const std::system_error&) {
    // The system refused a thread: those we have do the same tasks, with the same results.
  }
}

void Team::help() {
  helping = true;
  for (Index seen = 0;;) {
    // Rounds follow each other closely, and waking from sleep takes longer than a short one.
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
    while (round_ == seen && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    {
      std::unique_lock guard(lock_);
      wake_.wait(guard, [&] { return round_ != seen; });
      if (dismissed_) return;
      seen = round_;
      if (!open_) continue;
      ++busy_helpers_;
    }
    take_tasks();
    --busy_helpers_;
  }
}

void Team::take_tasks() {
  for (Index task = next_task_++; task < count_; task = next_task_++) {
    try {
      (*task_)(task);
    } catch (...) {
      next_task_ = count_;
      const std::scoped_lock guard(lock_);
      if (!failure_) failure_ = std::current_exception();
    }
  }
}

}  // namespace glmamp
