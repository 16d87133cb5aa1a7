// Threads that stand in for ranks.
#pragma once

#include <barrier>
#include <future>

#include "support/fit.hpp"

namespace support {

class ThreadRanks {
 public:
  explicit ThreadRanks(int count) : barrier_(count), shown_(count) {}

  // Calls work(rank, fit) on every rank at once, with a new fit that is spread over them, and returns the fits.
  template <class Work>
  std::vector<Fit> run(const Work& work) {
    const auto count = std::ssize(shown_);
    std::vector<Fit> fits(count);
    std::vector<std::future<void>> threads;
    for (int rank = 0; rank < count; ++rank) {
      shown_[rank].ranks = this;
      fits[rank].check(glmamp_fit_set_ranks(fits[rank].get(), rank, count, sum, &shown_[rank]));
      threads.push_back(std::async(std::launch::async, [&, rank] { work(rank, fits[rank]); }));
    }
    for (auto& thread : threads) thread.get();
    return fits;
  }

 private:
  struct Shown {
    ThreadRanks* ranks = nullptr;
    Numbers values;
  };

  // Fails where MPI would hang or crash: on lengths that differ.
  static int sum(void* context, int64_t count, double* values) {
    Shown& own = *static_cast<Shown*>(context);
    own.values.assign(values, values + count);
    own.ranks->barrier_.arrive_and_wait();
    std::fill_n(values, count, 0);
    int failure = 0;
    for (const Shown& other : own.ranks->shown_) {
      if (std::ssize(other.values) != count) failure = 1;
      for (int64_t k = 0; failure == 0 && k < count; ++k) values[k] += other.values[k];
    }
    own.ranks->barrier_.arrive_and_wait();
    return failure;
  }

  std::barrier<> barrier_;
  std::vector<Shown> shown_;
};

}  // namespace support
