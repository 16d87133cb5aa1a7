#include "solve/response.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

void recode_labels(Response& response, const Vector& weights, bool takes_proportions) {
  Vector& y = response.y;
  const auto weighted = weights.array() > 0;
  const double low = -max_rows(weighted.select(-y, -infinity));
  const double high = max_rows(weighted.select(y, -infinity));
  const bool proportions = takes_proportions && low >= 0 && high <= 1;
  require(proportions ? low < 1 && high > 0 : low < high,
          "the response y has only one class among the rows with weight, but a classification loss needs two");
  if (proportions) {
    response.classes = {0, 1};
    y = 2 * y.array().max(0).min(1) - 1;
  } else {
    for (Index i = 0; i < y.size(); ++i) {
      require(y[i] == low || y[i] == high || weights[i] == 0, "the response y has a third label, ", y[i],
              " at position ", i + 1, ", beside ", low, " and ", high, ", but a classification loss needs exactly two",
              takes_proportions ? ", or proportions, or successes beside the option failures" : "");
    }
    response.classes = {low, high};
    y = (y.array() == high).select(Vector::Ones(y.size()), -1);
  }
  response.null_intercept = std::log(dot_rows(weights, 1 + y.array()) / dot_rows(weights, 1 - y.array()));
  if (any_rank(response.offset.size() > 0)) response.null_intercept -= median_rows(response.offset, weights);
}

void check_counts(Response& response, const Vector& weights, bool intercept) {
  const Vector& y = response.y;
  for (Index i = 0; i < y.size(); ++i) {
    require(y[i] >= 0, "the response y is ", y[i], " at position ", i + 1, ", but a count cannot be negative");
  }
  const Vector offset = response.offset.size() > 0 ? response.offset : Vector::Zero(y.size());
  const double largest = max_rows((weights.array() > 0).select(offset, -infinity));
  const double exposure = sum_rows(weights.array() * (offset.array() - largest).min(0).exp());
  const double total = dot_rows(weights, y);
  response.hopeless = intercept && total == 0;
  response.null_intercept = total > 0 ? std::log(total / exposure) - largest : 0;
}

void centre(Response& response, const Vector& weights, bool intercept, bool quadratic, double level) {
  Vector& y = response.y;
  if (response.offset.size() > 0) y -= std::exchange(response.offset, {});
  if (intercept) {
    // Subtracting one of the values first makes a constant response exactly zero.
    Index heaviest = 0;
    const double most = y.size() > 0 ? weights.maxCoeff(&heaviest) : 0;
    double one = y.size() > 0 ? y[heaviest] : 0;
    share_best(most, {&one, 1});
    response.shift =
        quadratic ? one + mean_rows(weights.array() * (y.array() - one)) : quantile_rows(y, weights, level);
    y.array() -= response.shift;
  }
}

}  // namespace

Response::Response(const LossSettings& given, LossTraits traits, const Vector& weights, bool intercept)
    : y(as_vector(given.y)), offset(as_vector(given.offset)) {
  if (traits.form == LossForm::margin) recode_labels(*this, weights, traits.smooth);
  if (traits.form == LossForm::count) check_counts(*this, weights, intercept);
  if (traits.form == LossForm::residual)
    centre(*this, weights, intercept, traits.quadratic, given.name == "quantile" ? given.tau : 0.5);
  const double size = max_rows((weights.array() > 0).select(y.cwiseAbs(), 0));
  require(size == 0 || (size > 1e-100 && size < 1e100), "the response y is out of range: its size is ", size,
          ", but must lie between 1e-100 and 1e100");
}

}  // namespace glmamp
