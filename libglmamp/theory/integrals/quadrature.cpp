#include "theory/integrals/quadrature.hpp"

#include <algorithm>
#include <array>
#include <boost/math/quadrature/gauss.hpp>

namespace glmamp::theory {
namespace {

// Clenshaw and Curtis's rule on [-1, 1], and the rows that give the interpolant's last Chebyshev coefficients. It has
// nodes at the ends, so that no jump can hide between a panel's end and its first node.
struct ChebyshevRule {
  static constexpr int degree = 24;
  std::array<double, degree + 1> nodes{}, weights{};
  std::array<std::array<double, degree + 1>, 2> last_terms{};

  ChebyshevRule() {
    for (int j = 0; j <= degree; ++j) {
      const double angle = std::numbers::pi * j / degree;
      const auto term = [&](int k) {
        return std::cos(k * angle) * 2 / degree / (j % degree == 0 ? 2 : 1) / (k % degree == 0 ? 2 : 1);
      };
      // Just inside the ends, so that a jump at a break belongs to neither side.
      nodes[j] = std::cos(angle) * (1 - 1e-13);
      for (int k = 0; k <= degree; k += 2) weights[j] += term(k) * 2 / (1 - k * k);
      last_terms[0][j] = term(degree - 1);
      last_terms[1][j] = term(degree);
    }
  }
};

struct Panel {
  double centre, half;
  double integral = 0, size = 0, error = 0;
};

void evaluate(const Integrand& f, std::span<Panel> panels) {
  static const ChebyshevRule rule;
  std::vector<double> points;
  for (const Panel& panel : panels) {
    for (const double node : rule.nodes) points.push_back(panel.centre + panel.half * node);
  }
  std::vector<double> values(points.size());
  f(points, values);
  auto value = values.begin();
  for (Panel& panel : panels) {
    std::array<double, 2> last{};
    for (std::size_t j = 0; j < rule.nodes.size(); ++j, ++value) {
      panel.integral += panel.half * rule.weights[j] * *value;
      panel.size += panel.half * rule.weights[j] * std::abs(*value);
      for (const int k : {0, 1}) last[k] += rule.last_terms[k][j] * *value;
    }
    panel.error = panel.half * (std::abs(last[0]) + std::abs(last[1]));
  }
}

}  // namespace

void Rule::add_panel(double from, double to) {
  static const Rule unit = [] {
    using Gauss = boost::math::quadrature::gauss<double, panel_order>;
    Rule rule{std::vector<double>(panel_order), std::vector<double>(panel_order)};
    for (int j = 0, middle = panel_order / 2; j < middle; ++j) {
      rule.nodes[middle + j] = (1 + Gauss::abscissa()[j]) / 2;
      rule.nodes[middle - 1 - j] = (1 - Gauss::abscissa()[j]) / 2;
      rule.weights[middle + j] = rule.weights[middle - 1 - j] = Gauss::weights()[j] / 2;
    }
    return rule;
  }();
  const std::size_t first = nodes.size();
  nodes.resize(first + panel_order);
  weights.resize(first + panel_order);
  for (int j = 0; j < panel_order; ++j) {
    nodes[first + j] = from + (to - from) * unit.nodes[j];
    weights[first + j] = (to - from) * unit.weights[j];
  }
}

Rule panels(In breaks) {
  Rule rule;
  rule.nodes.reserve(panel_order * breaks.size());
  rule.weights.reserve(panel_order * breaks.size());
  for (std::size_t k = 1; k < breaks.size(); ++k) rule.add_panel(breaks[k - 1], breaks[k]);
  return rule;
}

std::vector<double> breaks_of(double mean, double sd) {
  return {mean - gaussian_reach * sd, mean - 4 * sd, mean, mean + 4 * sd, mean + gaussian_reach * sd};
}

std::vector<double> breaks_of(const Mixture& mixture) {
  std::vector<double> breaks;
  for (const Component& part : mixture) {
    if (part.variance == 0) continue;
    // Rounded up to a power of 2, so that components of about one width share their breaks.
    const double sd = std::exp2(std::ceil(std::log2(part.variance) / 2));
    for (const int multiple : {-16, -8, -4, 0, 4, 8, 16}) breaks.push_back(part.mean + multiple * sd);
  }
  tidy(breaks);
  return breaks;
}

void tidy(std::vector<double>& breaks) {
  std::erase_if(breaks, [](double point) { return !std::isfinite(point); });
  std::ranges::sort(breaks);
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
}

double integrate(const Integrand& f, std::vector<double> breaks, double tolerance) {
  tidy(breaks);
  std::vector<Panel> panels;
  for (std::size_t k = 1; k < breaks.size(); ++k) {
    panels.push_back({(breaks[k - 1] + breaks[k]) / 2, (breaks[k] - breaks[k - 1]) / 2});
  }
  for (std::size_t fresh = panels.size(), level = 0; fresh > 0; ++level) {
    evaluate(f, std::span(panels).last(fresh));
    double size = 0;
    for (const Panel& panel : panels) size += panel.size;
    const bool may_split = level < 60 && panels.size() < breaks.size() + 1000;
    const auto rough = std::partition(panels.begin(), panels.end(), [&](const Panel& panel) {
      return !(may_split && panel.error > tolerance * size);
    });
    const std::vector<Panel> parents(rough, panels.end());
    panels.erase(rough, panels.end());
    for (const Panel& parent : parents) {
      for (const double side : {-0.5, 0.5}) panels.push_back({parent.centre + side * parent.half, parent.half / 2});
    }
    fresh = 2 * parents.size();
  }
  double integral = 0;
  for (const Panel& panel : panels) integral += panel.integral;
  return integral;
}

}  // namespace glmamp::theory
