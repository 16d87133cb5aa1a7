#include "theory/integrals/prox_rule.hpp"

#include <algorithm>

namespace glmamp::theory {
namespace {

using Shape = Term::Shape;

std::vector<Proximal> prox_at(const ProxMap& map, double origin, std::vector<double> offsets) {
  for (double& offset : offsets) offset += origin;
  return map.term.prox(map.label, offsets, map.step);
}

// Proximal points between which an analytic loss's map is smooth: evenly spaced while step * curvature matters,
// then ever wider.
std::vector<double> smooth_grid(const ProxMap& map, double from, double to) {
  const double centre = map.term.form == LossForm::residual ? map.label : 0;
  const double dense = std::abs(std::log(map.step)) + 2.5;
  std::vector<double> grid;
  double gap = 2.5;
  for (double x = 0; x < dense + 60; x += gap) {  // NOLINT(bugprone-float-loop-counter)
    for (const double point : {centre - x * map.term.unit, centre + x * map.term.unit}) {
      if (from < point && point < to) grid.push_back(point);
    }
    if (x > dense) gap *= 2;
  }
  return grid;
}

// The proximal map, from the proximal points back to their arguments, which needs no root finding.
std::vector<Proximal> invert(const ProxMap& map, double origin, std::vector<double>& points) {
  std::vector<double> first(points.size());
  std::vector<double> second(points.size());
  map.term.loss->derivatives(std::vector(points.size(), map.label), points, first, second);
  std::vector<Proximal> prox(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    prox[i] = Proximal::at(points[i], first[i], second[i], map.step);
    points[i] += map.step * first[i] - origin;
  }
  return prox;
}

void fill_by_arguments(ProxRule& rule, const ProxMap& map, double origin, std::vector<double> breaks, In features) {
  const double from = breaks.front();
  const double to = breaks.back();
  for (const double feature : features) {
    if (from < feature - origin && feature - origin < to) breaks.push_back(feature - origin);
  }
  tidy(breaks);
  static_cast<Rule&>(rule) = panels(breaks);
  rule.prox = prox_at(map, origin, rule.nodes);
}

// Integrates over the proximal point itself, unless its range is too narrow for its size to leave enough digits.
void fill_analytic(ProxRule& rule, const ProxMap& map, double origin, const std::vector<double>& breaks) {
  const std::vector<Proximal> ends = prox_at(map, origin, breaks);
  const double from = ends.front().point;
  const double to = ends.back().point;
  std::vector<double> grid = smooth_grid(map, from, to);
  const bool has_digits = to - from > 1e-2 * std::abs(to) && breaks.back() - breaks.front() > 1e-2 * std::abs(origin) &&
                          (map.term.form == LossForm::margin || map.step * std::abs(map.label) < 1e2 * (to - from));
  if (!has_digits) {
    invert(map, 0, grid);
    return fill_by_arguments(rule, map, origin, breaks, grid);
  }
  for (const Proximal& end : ends) grid.push_back(end.point);
  tidy(grid);
  static_cast<Rule&>(rule) = panels(grid);
  rule.prox = invert(map, origin, rule.nodes);
  for (std::size_t i = 0; i < rule.nodes.size(); ++i) rule.weights[i] /= rule.prox[i].slope;
}

// A panel of a map whose kinks are unknown.
struct Trial {
  double from, to;
  Rule rule;
  std::vector<Proximal> prox;  // at the nodes, then at the two ends

  const Proximal& left() const { return prox[panel_order]; }
  const Proximal& right() const { return prox[panel_order + 1]; }

  // The slope must integrate to the map, plainly and by parts. Returns how far that fails beyond rounding.
  double defect(double origin) const {
    const double width = to - from;
    const double rise = right().point - left().point;
    double plain = -rise;
    double by_parts = -rise / 2;
    for (int j = 0; j < panel_order; ++j) {
      plain += rule.weights[j] * prox[j].slope;
      const double lever = rule.nodes[j] - (from + to) / 2;
      by_parts += rule.weights[j] * (lever * prox[j].slope + prox[j].point - left().point) / width;
    }
    const double size = std::abs(origin) + std::abs(from) + std::abs(to) + std::abs(left().point);
    return std::abs(plain) + std::abs(by_parts) - 1e-11 * std::min(rise, width - rise) - 16 * epsilon * size;
  }

  // Where the tangents at the outer nodes cross, which is exact for one kink between straight pieces.
  double likely_kink() const {
    const Proximal& a = prox[0];
    const Proximal& b = prox[panel_order - 1];
    const double run = rule.nodes.back() - rule.nodes.front();
    return rule.nodes.front() + (b.point - a.point - b.slope * run) / (a.slope - b.slope);
  }
};

void evaluate(const ProxMap& map, double origin, std::span<Trial> trials) {
  std::vector<double> points;
  for (Trial& trial : trials) {
    trial.rule.add_panel(trial.from, trial.to);
    points.insert(points.end(), trial.rule.nodes.begin(), trial.rule.nodes.end());
    points.insert(points.end(), {trial.from, trial.to});
  }
  const std::vector<Proximal> prox = prox_at(map, origin, points);
  auto next = prox.begin();
  for (Trial& trial : trials) {
    trial.prox.assign(next, next + panel_order + 2);
    next += panel_order + 2;
  }
}

// Splits the worst panels, a batch to a callback, until none has a defect or an inexact map has used up the budget.
void fill_adaptively(ProxRule& rule, const ProxMap& map, double origin, const std::vector<double>& breaks) {
  std::vector<Trial> trials;
  for (std::size_t k = 1; k < breaks.size(); ++k) trials.push_back({breaks[k - 1], breaks[k], {}, {}});
  for (std::size_t fresh = trials.size(), level = 0; fresh > 0; ++level) {
    evaluate(map, origin, std::span(trials).last(fresh));
    if (trials.size() > breaks.size() + 300) break;
    double worst = 0;
    for (const Trial& trial : trials) worst = std::max(worst, trial.defect(origin));
    std::vector<Trial> halves;
    std::erase_if(trials, [&](const Trial& trial) {
      if (!(trial.defect(origin) > 1e-3 * worst)) return false;
      const double kink = trial.likely_kink();
      const double cut = level % 3 != 2 && trial.from < kink && kink < trial.to ? kink : (trial.from + trial.to) / 2;
      halves.push_back({trial.from, cut, {}, {}});
      halves.push_back({cut, trial.to, {}, {}});
      return true;
    });
    fresh = halves.size();
    trials.insert(trials.end(), halves.begin(), halves.end());
  }
  for (const Trial& trial : trials) {
    rule.nodes.insert(rule.nodes.end(), trial.rule.nodes.begin(), trial.rule.nodes.end());
    rule.weights.insert(rule.weights.end(), trial.rule.weights.begin(), trial.rule.weights.end());
    rule.prox.insert(rule.prox.end(), trial.prox.begin(), trial.prox.begin() + panel_order);
  }
}

// `deviations` are the arguments less their mean, and `weights` sum to 1.
Moments average(const ProxMap& map, In deviations, In weights, std::span<const Proximal> prox, bool with_value) {
  Moments mean;
  for (std::size_t i = 0; i < prox.size(); ++i) {
    mean.point += weights[i] * prox[i].point;
    mean.score += weights[i] * prox[i].score;
    mean.slope += weights[i] * prox[i].slope;
    mean.curvature += weights[i] * prox[i].curvature;
    if (prox[i].point != 0 || prox[i].slope > 0) mean.nonzero += weights[i];
  }
  // The point and the score wiggle alike, and the flatter of the two does so without cancellation.
  const double precision = 1 / map.step;
  for (std::size_t i = 0; i < prox.size(); ++i) {
    mean.wiggle +=
        weights[i] * square(mean.slope < 0.5 ? (prox[i].point - mean.point - mean.slope * deviations[i]) * precision
                                             : prox[i].score - mean.score - mean.curvature * deviations[i]);
  }
  if (with_value) {
    const std::vector<double> values = values_at(map, prox);
    for (std::size_t i = 0; i < prox.size(); ++i) mean.value += weights[i] * values[i];
  }
  return mean;
}

}  // namespace

ProxRule::ProxRule(const ProxMap& map, double origin, std::vector<double> breaks) {
  tidy(breaks);
  if (breaks.size() < 2) return;
  if (map.term.shape == Shape::analytic) {
    fill_analytic(*this, map, origin, breaks);
  } else if (map.term.shape == Shape::unknown) {
    fill_adaptively(*this, map, origin, breaks);
  } else {
    fill_by_arguments(*this, map, origin, std::move(breaks), map.term.kinks(map.label, map.step));
  }
}

std::vector<double> gaussian_breaks(const ProxMap& map, double mean, double sd, double origin) {
  std::vector<double> breaks = breaks_of(mean - origin, sd);
  for (const double kink : map.term.kinks(map.label, map.step)) {
    const double t = (kink - mean) / sd;
    if (std::abs(t) < 3 || std::abs(t) > 38) continue;
    for (const double fall : {40, 90}) breaks.push_back(mean - origin + sd * std::copysign(std::sqrt(t * t + fall), t));
  }
  return breaks;
}

std::vector<double> values_at(const ProxMap& map, std::span<const Proximal> prox) {
  std::vector<double> points(prox.size());
  std::ranges::transform(prox, points.begin(), &Proximal::point);
  return map.term.values(map.label, points);
}

Moments gaussian_moments(const ProxMap& map, double mean, double variance, bool with_value) {
  const double sd = std::sqrt(variance);
  if (map.term.shape == Shape::quadratic || sd <= 1e-15 * std::abs(mean) || sd == 0) {
    const std::vector deviations{-sd, sd};
    return average(map, deviations, std::vector{0.5, 0.5}, prox_at(map, mean, deviations), with_value);
  }
  // Measured from 0, close kinks keep their distance; measured from the mean, a narrow Gaussian keeps its shape.
  const double origin = std::abs(mean) < 50 * sd ? 0 : mean;
  ProxRule rule(map, origin, gaussian_breaks(map, mean, sd, origin));
  double total = 0;
  for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
    rule.nodes[i] -= mean - origin;
    total += rule.weights[i] *= normal_density(rule.nodes[i] * (1 / sd));
  }
  if (!(total > 0)) return {not_a_number, not_a_number, not_a_number, not_a_number, not_a_number};
  for (double& weight : rule.weights) weight *= 1 / total;
  return average(map, rule.nodes, rule.weights, rule.prox, with_value);
}

}  // namespace glmamp::theory
