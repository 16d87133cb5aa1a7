// What one handle's computations share: threads, the memory limit, the seed and cancellation.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "core/ranks.hpp"

namespace glmamp {

class Team;

// Thrown by `checkpoint`, and caught where a run can keep its best iterate.
struct Cancelled {};

// Part `part` of `parts` nearly equal parts of [0, count).
inline Range share(Index count, Index part, Index parts) { return {count * part / parts, count * (part + 1) / parts}; }

class Context {
 public:
  Context();
  ~Context();

  int threads = 0;                 // 0 is one for each available core
  double memory_limit = infinity;  // bytes, for all that is larger than a few vectors
  std::uint64_t seed = 0;
  std::function<bool()> interrupt;
  std::atomic<bool> cancel_requested = false;
  std::optional<Ranks> ranks;  // if the rows are spread
  int cores = 1;               // then those available to each

  // How many parts are worth making of work that costs as much as reading `work` numbers from memory. It depends on
  // nothing that varies between runs, so neither do the results.
  Index parts_for(double work) const;

  // Calls task(0), ..., task(count - 1) on the calling thread and its helpers, then reaches a checkpoint.
  void parallel(Index count, const std::function<void(Index)>& task);

  // The same for tasks that cannot reach checkpoints of their own: calls task(part, count) for all parts of a count
  // that is large enough for each to be brief.
  void in_brief_parts(double work, const std::function<void(Index, Index)>& task);

  // Helpers last for one call into the library, so that none exists when the host forks.
  void dismiss_helpers();

  // Throws Cancelled if the caller has asked to stop. Tasks may call it too. Ranks must all stop in one place, so on
  // spread rows it only takes note.
  void checkpoint();
  // A checkpoint that every rank reaches.
  void checkpoint_together();

 private:
  std::unique_ptr<Team> team_;
  std::chrono::steady_clock::time_point last_poll_;
  std::atomic<bool> interrupted_ = false;  // tells the helpers what the calling thread's poll returned
};

// Reaches a checkpoint about once a millisecond, in a loop whose turns may be far shorter. Each thread needs its own.
class Pace {
 public:
  explicit Pace(Context& context) : context_(context) {}

  void operator()(Index work) {
    if ((work_ += work) < 1'000'000) return;
    work_ = 0;
    context_.checkpoint();
  }

 private:
  Context& context_;
  Index work_ = 0;
};

// Dismisses the helpers when a call into the library ends.
class CallScope {
 public:
  explicit CallScope(Context& context) : context_(context) {}
  ~CallScope() { context_.dismiss_helpers(); }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;

 private:
  Context& context_;
};

}  // namespace glmamp
