#include "api/observations.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp::api {
namespace {

bool is_whole(double value) { return std::abs(value - std::round(value)) <= 1e-12 * value; }

bool are_whole(In values) { return all_ranks(std::ranges::all_of(values, is_whole)); }

void check_counts(In weights) {
  for (std::size_t i = 0; i < weights.size(); ++i) {
    require(is_whole(weights[i]), "weights is ", weights[i], " at position ", i + 1,
            ", but must be whole when weight_type is counts");
  }
}

}  // namespace

void Observations::read(const Options& options, In response, bool logistic) {
  y = response;
  weights = options.vector("weights");
  const std::string_view asked = options.text("weight_type");
  if (asked == "counts") check_counts(weights);
  const bool weighted = any_rank(!weights.empty());
  const bool counted = weighted && (asked == "counts" || (asked.empty() && logistic && are_whole(weights)));
  weight_type = !weighted ? "none" : !counted ? "relative" : logistic ? "trials" : "counts";
  copies = counted ? weights : In();
  if (!any_rank(options.given("failures"))) return;

  read_trials(response, options.vector("failures"));
  const bool whole = are_whole(as_input(trials_));
  copies = !whole ? copies : counted ? weights : as_input(trials_);
  weight_type = whole && (counted || !weighted) ? "trials" : "relative";
}

void Observations::read_trials(In successes, In failures) {
  check_values("the response y, a number of successes,", successes, "[0, inf)");
  trials_ = as_vector(successes) + as_vector(failures);
  proportions_ = (trials_.array() > 0).select(as_vector(successes).cwiseQuotient(trials_), 0);
  weighted_trials_ = trials_;
  if (!weights.empty()) weighted_trials_.array() *= as_vector(weights).array();
  y = as_input(proportions_);
  weights = as_input(weighted_trials_);
}

}  // namespace glmamp::api
