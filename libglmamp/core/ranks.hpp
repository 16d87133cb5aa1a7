// The processes among which a fit's rows are spread. All run the same code, take the same decisions, and meet in sums.
//
// Each meeting begins with a header of fixed length, which also carries failures and the wish to cancel. A rank that
// fails therefore need not know what the others are about to add up.
#pragma once

#include <array>
#include <atomic>

#include "core/basics.hpp"

namespace glmamp {

// Thrown, at the same meeting, on every rank that has not failed itself.
struct AnotherRankFailed {};

class Ranks {
 public:
  using Sum = int (*)(void*, Index, double*);

  Ranks(Index own, Index count, Sum sum, void* context, const std::atomic<bool>& wants_to_cancel)
      : own(own), count(count), sum_(sum), context_(context), wants_to_cancel_(wants_to_cancel) {}

  const Index own, count;

  // Replaces each value by its sum over the ranks.
  void add(Out values);
  // Ends a call that has gone well on this rank.
  void finish();
  // Whether any rank wanted to cancel at the last meeting.
  bool cancelling() const { return cancelling_; }

  // Ends a call that has failed, on this rank or on another. Every rank receives the status and the message of the
  // first that failed, whose number is returned. It allocates nothing.
  Index share_failure(bool failed_here, int& status, std::span<char, 1024> message);
  // Whether the caller's sum has failed, which leaves no way to tell the others.
  bool is_cut_off() const { return cut_off_; }

 private:
  // Returns whether a rank has failed. Ranks that are in step come for the same `purpose`, a small number.
  bool meet(bool failed, double purpose, Out values);
  void call(Out values);

  Sum sum_;
  void* context_;
  const std::atomic<bool>& wants_to_cancel_;
  bool cancelling_ = false, cut_off_ = false;
};

// While it lives, the calling thread's reductions over rows reach these ranks. With null they stay local.
class RankScope {
 public:
  explicit RankScope(Ranks* ranks);
  ~RankScope();
  RankScope(const RankScope&) = delete;
  RankScope& operator=(const RankScope&) = delete;

 private:
  Ranks* outer_;
};

// Those of the innermost scope. Threads other than the caller's have none, so tasks must not reduce.
Ranks* present_ranks();
inline bool is_spread() { return present_ranks() != nullptr; }

}  // namespace glmamp
