#include "theory/laws/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "theory/integrals/quadrature.hpp"

namespace glmamp::theory {
namespace {

using Nodes = std::vector<Eigenvalues::Node>;

// Panels on [0, 1] that shrink towards 0 until they are as small as their distance `gap` from the resolvent's poles.
Rule graded(double gap) {
  std::vector<double> breaks{0, 1};
  while (breaks.back() > std::max(gap, 1e-18)) breaks.push_back(breaks.back() / 3.5);
  std::ranges::sort(breaks);
  return panels(breaks);
}

// With value = low + (high - low) sin^2, the density's square roots become smooth.
Nodes marchenko_pastur(double ratio) {
  const double root = std::sqrt(ratio);
  const double low = square((ratio - 1) / (ratio + root));
  const double width = 4 / root;
  const Rule rule = graded(std::min(0.9, std::sqrt(low / width)));
  Nodes nodes;
  for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
    const double rise = square(std::sin(std::numbers::pi / 2 * rule.nodes[i]));
    const double value = low + width * rise;
    nodes.push_back({value, rule.weights[i] * rise * (1 - rise) / value});
  }
  return nodes;
}

Nodes squared_uniform(double ratio) {
  const double low = square(1 - ratio);
  const double width = 4 * ratio;
  const Rule rule = graded(2 * low / width);
  Nodes nodes;
  for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
    nodes.push_back({square(low + width * rule.nodes[i]), rule.weights[i]});
  }
  return nodes;
}

// The min(n, p) squared singular values, with relative weights.
Nodes bulk(const Spectrum& spectrum) {
  if (spectrum.law == Spectrum::Law::gaussian) return marchenko_pastur(spectrum.ratio);
  if (spectrum.law == Spectrum::Law::uniform) return squared_uniform(spectrum.ratio);
  if (spectrum.law == Spectrum::Law::orthogonal) return {{1, 1}};
  Nodes nodes;
  for (const double value : spectrum.eigenvalues) nodes.push_back({value, 1});
  return nodes;
}

double total_weight(const Nodes& nodes) {
  double sum = 0;
  for (const Eigenvalues::Node& node : nodes) sum += node.weight;
  return sum;
}

}  // namespace

Eigenvalues::Eigenvalues(const Spectrum& spectrum) : positive(bulk(spectrum)), rank(std::min(spectrum.ratio, 1.0)) {
  const double total = total_weight(positive);
  const double unit = rank / total;
  std::erase_if(positive, [](const Node& node) { return node.value == 0; });
  rank *= total_weight(positive) / total;
  for (Node& node : positive) {
    node = {node.value * spectrum.scale, node.weight * unit};
    mean += node.weight * node.value;
  }
}

}  // namespace glmamp::theory
