// Calls that all ranks make together: they begin by agreeing on the problem, and end with one status.
#include <sched.h>
#include <unistd.h>

#include <cstdio>

#include "api/fit_handle.hpp"
#include "api/tables.hpp"
#include "core/kernels.hpp"
#include "core/rows.hpp"
#include "core/team.hpp"

using namespace glmamp;

namespace {

// Small enough for a double to hold.
double digest(std::string_view bytes) { return static_cast<double>(std::hash<std::string_view>()(bytes) >> 12); }

double digest(const api::Options& options, const api::Entry& entry) {
  if (!options.given(entry.name)) return 0;
  if (entry.type == api::Type::text) return digest(options.text(entry.name));
  const double number = entry.type == api::Type::vector ? 0 : options.number(entry.name);
  const In values = entry.type == api::Type::vector ? options.vector(entry.name) : In(&number, 1);
  return digest({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

// All that must be the same on every rank.
void check_agreement(const api::FitInputs& inputs, std::string_view call) {
  std::vector<std::string> names;
  std::vector<double> digests;
  const auto add = [&](std::string name, double value) {
    names.push_back(std::move(name));
    digests.push_back(value);
  };
  add("the call", digest(call));
  add("the design's number of columns", inputs.storage->columns);
  add("the use of callbacks", (inputs.loss_callbacks ? 1 : 0) + (inputs.penalty_callbacks ? 2 : 0));
  // Each rank works out the coefficients for itself, and must round as the others do.
  add("the kind of processor", digest(concat(kernels::supported(0)->name, blas::kernel_name())));
  add("the library's version", digest(glmamp_version()));
  for (const api::Entry& entry : api::fit_options) {
    if (!api::is_per_row(entry.name)) add(concat("the option ", entry.name), digest(inputs.options, entry));
  }

  std::vector<double> first = digests;
  share_best(0, first);
  for (std::size_t k = 0; k < names.size(); ++k) require(digests[k] == first[k], names[k], " differs from rank 0's");
  for (const char* name : api::per_row_options) {
    const bool given = inputs.options.given(name);
    require(!any_rank(given) || given || inputs.storage->rows == 0, "the option ", name, " is set only on other ranks");
  }
}

// Ranks that may run on the same cores divide them. All then use the least share, because it affects the rounding.
int cores_for_each_rank() {
  struct {
    std::array<char, 256> host;
    cpu_set_t cores;
  } place{};
  gethostname(place.host.data(), place.host.size());
  sched_getaffinity(0, sizeof place.cores, &place.cores);
  const double own = digest({reinterpret_cast<const char*>(&place), sizeof place});
  const Index cores = available_cores() / (gather_ranks(own).array() == own).count();
  return std::max(1, static_cast<int>(-max_ranks(-cores)));
}

}  // namespace

void glmamp_fit::set_ranks(Index own, Index count, Ranks::Sum sum, void* sum_context) {
  keeps_refusals_ = true;
  require(count >= 1 && count <= 300'000, "ranks is ", count, ", but must lie in [1, 300000]");
  require(own >= 0 && own < count, "rank is ", own, ", but must lie in [0, ", count - 1, "]");
  require(sum != nullptr || count == 1, "the sum callback is a null pointer");
  context.ranks.reset();
  if (count > 1) context.ranks.emplace(own, count, sum, sum_context, context.cancel_requested);
  refusal_.reset();
}

void glmamp_fit::refuse(const char* cause) {
  keeps_refusals_ = true;
  fail<InvalidArgument>(api::checked_text(cause, "cause"));
}

void glmamp_fit::was_set(std::string_view what, glmamp_status status) noexcept {
  if (!keeps_refusals_ || running_) return;
  const std::size_t key = std::hash<std::string_view>()(what);
  if (status == GLMAMP_OK) {
    if (refusal_ && refusal_->key == key) refusal_.reset();
  } else if (!refusal_) {
    refusal_ = {key, {status, message}};
  } else if (refusal_->key != key) {
    refusal_->key.reset();
  }
}

void glmamp_fit::report_refusal() {
  if (refusal_) throw api::Reported(std::exchange(refusal_, std::nullopt)->report);
}

void glmamp_fit::agree(Call call, std::string_view argument) {
  report_refusal();
  require<InvalidState>(inputs.storage != nullptr, "the fit has no design yet");
  require(inputs.storage->kind != Storage::Kind::products_only, "an operator cannot be spread over ranks");
  require(options.text("solver") != "mlvamp", "the solver mlvamp cannot run on rows that are spread over ranks");
  check_agreement(inputs, concat(static_cast<int>(call), argument));
  context.cores = cores_for_each_rank();
}

// What a change or a failure has outdated on one rank is outdated on all, but a path outlives a failed selection.
// This allocates nothing, since it also follows a failed allocation.
void glmamp_fit::align() {
  const auto [no_path, no_coefficients, no_analysis, no_direction, penalty, problem, design] =
      sums_ranks(!path_, !coefficients_, !analysis_, !null_direction_, outdated_ >= Outdated::penalty,
                 outdated_ >= Outdated::problem, outdated_ >= Outdated::design);
  if (no_path > 0 && path_) outdate(Outdated::problem);
  outdated_ = std::max(outdated_, static_cast<Outdated>((penalty > 0) + (problem > 0) + (design > 0)));
  if (outdated_ != Outdated::nothing) outcome = path_ ? path_->outcome : Outcome::not_started;
  if (no_coefficients > 0) coefficients_.reset();
  if (no_analysis > 0) analysis_.reset();
  if (no_direction > 0) null_direction_.reset();
}

void glmamp_fit::together(Call call, std::string_view argument, const std::function<void()>& work) {
  if (running_) return work();  // which refuses a call from a callback
  if (!context.ranks) {
    report_refusal();
    return work();
  }

  Ranks& ranks = *context.ranks;
  const RankScope scope(&ranks);
  api::Handle own;
  int status = GLMAMP_OK;
  bool began = false;
  try {
    agree(call, argument);
    align();
    began = true;
    work();
    return ranks.finish();
  } catch (const AnotherRankFailed&) {
    status = GLMAMP_OK;
  } catch (...) {
    status = api::report_exception(own);
  }

  // The ranks may have stopped in different places, so what they were making is dropped.
  if (began && call != Call::select && call != Call::result) outdate(Outdated::design);
  if (began && outdated_ != Outdated::nothing) coefficients_.reset();
  if (began) forget_analysis();
  if (ranks.is_cut_off()) throw api::Reported{static_cast<glmamp_status>(status), own.message};
  const Index culprit = ranks.share_failure(status != GLMAMP_OK, status, own.message);
  align();  // a caller may go by the outcome in choosing its next call
  api::Reported shared{static_cast<glmamp_status>(status), {}};
  std::snprintf(shared.message.data(), shared.message.size(), "on rank %lld, %.990s", static_cast<long long>(culprit),
                own.message.data());
  throw shared;
}
