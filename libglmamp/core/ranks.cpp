#include "core/ranks.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace glmamp {
namespace {

constinit thread_local Ranks* present = nullptr;

// A header's numbers. A few values ride along, and save a second sum.
enum Slot { failures, wishes_to_cancel, purposes, squared_purposes, passengers, header_length = 12 };

bool rides_along(Out values) { return values.size() <= header_length - passengers; }

}  // namespace

RankScope::RankScope(Ranks* ranks) : outer_(std::exchange(present, ranks)) {}
RankScope::~RankScope() { present = outer_; }
Ranks* present_ranks() { return present; }

void Ranks::call(Out values) {
  const int code = sum_(context_, std::ssize(values), values.data());
  cut_off_ = code != 0;
  require<CallbackFailed>(code == 0, "the sum callback failed with code ", code);
}

bool Ranks::meet(bool failed, double purpose, Out values) {
  std::array<double, header_length> header{failed ? 1.0 : 0.0, wants_to_cancel_ ? 1.0 : 0.0, purpose, square(purpose)};
  if (rides_along(values)) std::ranges::copy(values, &header[passengers]);
  call(header);
  cancelling_ = header[wishes_to_cancel] > 0;
  if (header[failures] > 0) return true;
  require<std::runtime_error>(count * header[squared_purposes] == square(header[purposes]),
                              "the ranks are out of step: every sum, and every callback, must give them the same bits");
  if (rides_along(values)) std::copy_n(&header[passengers], values.size(), values.begin());
  return false;
}

void Ranks::add(Out values) {
  if (meet(false, static_cast<double>(1 + values.size() % 251), values)) throw AnotherRankFailed();
  if (!rides_along(values)) call(values);
}

void Ranks::finish() {
  if (meet(false, 0, {})) throw AnotherRankFailed();
}

Index Ranks::share_failure(bool failed_here, int& status, std::span<char, 1024> message) {
  if (failed_here) meet(true, 0, {});

  Range suspects{0, count};
  while (suspects.size() > 1) {
    const Index middle = suspects.begin + suspects.size() / 2;
    double failed_below = failed_here && own < middle ? 1 : 0;
    call({&failed_below, 1});
    (failed_below > 0 ? suspects.end : suspects.begin) = middle;
  }

  std::array<double, 1025> report{};
  if (own == suspects.begin) *std::ranges::copy(message, report.begin()).out = status;
  call(report);
  std::transform(report.begin(), report.end() - 1, message.begin(), [](double c) { return static_cast<char>(c); });
  status = static_cast<int>(report.back());
  return suspects.begin;
}

}  // namespace glmamp
