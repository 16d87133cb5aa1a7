#include "core/context.hpp"

#include <algorithm>

#include "core/team.hpp"

namespace glmamp {

Context::Context() = default;
Context::~Context() = default;

Index Context::parts_for(double work) const {
  constexpr double least_work = 1e5;  // a few times the cost of starting a helper
  if (work < 2 * least_work) return 1;
  return static_cast<Index>(std::min<double>(threads > 0 ? threads
                                             : ranks     ? cores
                                                         : available_cores(),
                                             work / least_work));
}

void Context::parallel(Index count, const std::function<void(Index)>& task) {
  if (count == 1) {
    task(0);
  } else {
    if (!team_) team_ = std::make_unique<Team>();
    interrupted_ = false;
    team_->run(count, task);
  }
  checkpoint();
}

void Context::in_brief_parts(double work, const std::function<void(Index, Index)>& task) {
  constexpr double most_work = 5e7;  // about 25 ms
  const Index parts = parts_for(work);
  const Index rounds = 1 + static_cast<Index>(work / (most_work * parts));
  for (Index round = 0; round < rounds; ++round)
    parallel(parts, [&](Index part) { task(round * parts + part, rounds * parts); });
}

void Context::dismiss_helpers() { team_.reset(); }

void Context::checkpoint() {
  if (Team::is_helper()) {
    if (interrupted_) throw Cancelled();
  } else if (interrupt) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_poll_ > std::chrono::milliseconds(50)) {
      last_poll_ = now;
      const bool stop = interrupt();
      if (stop && ranks) cancel_requested = true;
      if ((interrupted_ = stop && !ranks)) throw Cancelled();
    }
  }
  if (cancel_requested.load(std::memory_order_relaxed) && !ranks) throw Cancelled();
}

void Context::checkpoint_together() {
  checkpoint();
  if (is_spread() && present_ranks()->cancelling()) throw Cancelled();
}

}  // namespace glmamp
