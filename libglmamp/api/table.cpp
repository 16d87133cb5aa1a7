#include "api/table.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace glmamp::api {

namespace {

// The names that users of glmnet, glm, rlm, rq and scikit-learn type from habit, each with ours.
constexpr std::pair<std::string_view, std::string_view> spellings[] = {
    {"gaussian", "square"},
    {"binomial", "logistic"},
    {"family", "loss"},
    {"psi", "loss"},
    {"k", "threshold"},
    {"epsilon", "threshold"},
    {"quantile", "tau"},
    {"s", "lambda"},
    {"C", "lambda"},
    {"l1_ratio", "alpha"},
    {"penalty.factor", "penalty_factor"},
    {"exclude", "penalty_factor"},
    {"lower.limits", "lower"},
    {"upper.limits", "upper"},
    {"positive", "lower"},
    {"sample_weight", "weights"},
    {"wt.method", "weight_type"},
    {"fit_intercept", "intercept"},
    {"standardise", "standardize"},
    {"method", "solver"},
    {"thresh", "tol"},
    {"maxit", "max_iterations"},
    {"max_iter", "max_iterations"},
    {"n_jobs", "threads"},
    {"parallel", "threads"},
    {"random_state", "seed"},
    {"nlambda", "path_length"},
    {"lambda.min.ratio", "path_ratio"},
    {"nfolds", "fold_count"},
    {"cv", "fold_count"},
    {"foldid", "folds"},
    {"type.measure", "measure"},
};

}  // namespace

std::string_view our_spelling(std::string_view name) {
  const auto* found = std::ranges::find(spellings, name, &std::pair<std::string_view, std::string_view>::first);
  return found != std::end(spellings) ? found->second : "";
}

const char* type_name(Type type) {
  constexpr std::array names{"number", "integer", "flag", "text", "vector"};
  return names.at(static_cast<std::size_t>(type));
}

const Entry& find(Table table, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find_if(table, [&](const Entry& entry) { return entry.name == name; });
  if (found != table.end()) return *found;
  const std::string_view ours = our_spelling(name);
  require(!std::ranges::contains(table, ours, &Entry::name), "unknown ", kind, " \"", name, "\"; glmamp's is ", ours);
  std::string known;
  for (const Entry& entry : table) known += concat(known.empty() ? "" : ", ", entry.name);
  fail("unknown ", kind, " \"", name, "\"; the ", kind, "s are ", known);
}

}  // namespace glmamp::api
