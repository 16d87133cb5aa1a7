#include "solve/problem/penalty.hpp"

namespace glmamp {
namespace {

// The arguments of a custom penalty's callbacks, for the coordinates that it applies to.
struct CustomArguments {
  CustomArguments(const std::vector<CustomTerm>& terms, Range columns, const double* point, double step) {
    for (Index j = columns.begin; j < columns.end; ++j) {
      if (terms[j].factor == 0) continue;
      coordinates.push_back(j);
      labels.push_back(terms[j].label);
      points.push_back(terms[j].scale * point[j - columns.begin]);
      steps.push_back(step * terms[j].factor * square(terms[j].scale));
    }
  }

  std::vector<Index> coordinates;
  std::vector<double> labels, points, steps;
};

}  // namespace

Penalty::Penalty(std::vector<ElasticNet> terms, std::shared_ptr<const Convex> custom,
                 std::vector<CustomTerm> custom_terms)
    : terms(std::move(terms)), custom(std::move(custom)), custom_terms(std::move(custom_terms)) {
  for (Index j = 0; const ElasticNet& term : this->terms) {
    has_kinks_ |= term.has_kinks() && !held_at_zero(term);
    has_l1_ |= term.l1 != 0;
    has_ridge_ |= term.l2 != 0;
    if (is_free(term)) last_free_ = j;
    ++j;
  }
}

Penalty Penalty::subset(Indices chosen) const {
  const auto pick = [&]<class Term>(const std::vector<Term>& all) {
    std::vector<Term> some;
    some.reserve(chosen.size());
    for (const Index j : chosen) some.push_back(all[j]);
    return some;
  };
  return Penalty(pick(terms), custom, custom ? pick(custom_terms) : custom_terms);
}

double Penalty::value(const Vector& x) const {
  double sum = 0;
  for (Index j = 0; j < x.size(); ++j) sum += terms[j].value(x[j]);
  if (!custom) return sum;
  const CustomArguments arguments(custom_terms, {0, x.size()}, x.data(), 0);
  std::vector<double> values(arguments.points.size());
  if (!values.empty()) custom->value(arguments.labels, arguments.points, values);
  for (std::size_t k = 0; k < values.size(); ++k) sum += custom_terms[arguments.coordinates[k]].factor * values[k];
  return sum;
}

Proximals Penalty::prox(const Vector& point, double step) const {
  Proximals result(point.size());
  prox({0, point.size()}, point.data(), step, result.data());
  return result;
}

void Penalty::prox(Range columns, const double* point, double step, Proximal* result) const {
  for (Index k = 0; k < columns.size(); ++k) result[k] = terms[columns.begin + k].prox(point[k], step);
  if (!custom) return;
  const CustomArguments arguments(custom_terms, columns, point, step);
  Proximals scaled(arguments.points.size());
  if (!scaled.empty()) custom->prox(arguments.labels, arguments.points, arguments.steps, scaled);
  for (std::size_t a = 0; a < scaled.size(); ++a) {
    const Index j = arguments.coordinates[a];
    const Index k = j - columns.begin;
    // In one dimension, the proximal map under bounds is the unbounded one, clamped.
    const double x = terms[j].clamp(scaled[a].point / custom_terms[j].scale);
    const double slope = terms[j].is_kink(x) ? 0 : scaled[a].slope;
    result[k] = {x, (point[k] - x) / step, slope, (1 - slope) / step};
  }
}

}  // namespace glmamp
