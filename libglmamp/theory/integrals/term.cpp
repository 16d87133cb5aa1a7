#include "theory/integrals/term.hpp"

namespace glmamp::theory {
namespace {

class NetPenalty final : public Convex {
 public:
  explicit NetPenalty(const ElasticNet& net) : net_(net) {}

  void value(In /*label*/, In point, Out value) const override {
    for (std::size_t i = 0; i < point.size(); ++i) value[i] = net_.value(point[i]);
  }
  void prox(In /*label*/, In point, In step, std::span<Proximal> result) const override {
    for (std::size_t i = 0; i < point.size(); ++i) result[i] = net_.prox(point[i], step[i]);
  }

 private:
  ElasticNet net_;
};

Term of_loss(std::unique_ptr<Loss> loss) {
  Term term;
  term.loss = loss.get();
  term.form = loss->traits().form;
  term.convex = std::move(loss);
  return term;
}

}  // namespace

Proximal Term::prox(double label, double point, double step) const {
  Proximal result{};
  convex->prox({&label, 1}, {&point, 1}, {&step, 1}, {&result, 1});
  return result;
}

std::vector<Proximal> Term::prox(double label, In points, double step) const {
  std::vector<Proximal> result(points.size());
  convex->prox(std::vector(points.size(), label), points, std::vector(points.size(), step), result);
  return result;
}

std::vector<double> Term::values(double label, In points) const {
  std::vector<double> result(points.size());
  convex->value(std::vector(points.size(), label), points, result);
  return result;
}

std::vector<double> Term::kinks(double label, double step) const {
  if (loss != nullptr) return loss->kinks(label, step);
  std::vector<double> points;
  if (net.l1 > 0) points = {-step * net.l1, step * net.l1};
  for (const double bound : {net.lower, net.upper}) {
    if (std::isfinite(bound)) points.push_back(bound + step * net.derivative(bound));
  }
  return points;
}

bool Term::depends_on_residual(double size) const {
  if (shape != Shape::unknown) return form == LossForm::residual;
  for (const double label : {-9.1 * size, -0.7 * size, 0.23 * size, 2.9 * size}) {
    for (const double gap : {-3.7 * size, -0.03 * size, 0.41 * size, 11 * size}) {
      const double moved = prox(label, label + gap, 0.8).point - label;
      if (std::abs(moved - prox(0, gap, 0.8).point) > 1e-9 * size) return false;
      const double value = values(0, std::vector{gap})[0];
      if (std::abs(values(label, std::vector{label + gap})[0] - value) > 1e-9 * (std::abs(value) + size)) return false;
    }
  }
  return true;
}

double Term::growth(double size) const {
  if (shape != Shape::unknown) return shape == Shape::quadratic ? 1 : 0;
  const auto score = [&](double gap) { return prox(0, gap, 1).score - prox(0, -gap, 1).score; };
  const double power = std::log10(score(1e8 * size) / score(1e6 * size)) / 2;
  return power > 0 ? std::min(std::round(100 * power) / 100, 1.0) : 0;
}

bool Term::rewards_margin() const {
  if (shape != Shape::unknown) return form == LossForm::margin;
  return prox(1, 1e6, 1).score <= 0 && prox(-1, -1e6, 1).score >= 0;
}

Term loss_term(std::string_view name, const LossParameters& parameters) {
  const bool bends = name == "huber" || name == "logcosh";
  Term term = of_loss(make_loss(bends && std::isinf(parameters.bend) ? "square" : name, parameters));
  if (term.loss->traits().quadratic) {
    term.shape = Term::Shape::quadratic;
  } else {
    term.shape = term.kinks(1, 1).empty() ? Term::Shape::analytic : Term::Shape::piecewise;
  }
  term.unit = bends ? parameters.bend / 2 : 1;
  term.is_even = term.form != LossForm::count && term.prox(1, 0, 1e-9).score == -term.prox(-1, 0, 1e-9).score;
  return term;
}

Term loss_term(const ConvexCallbacks& callbacks) { return of_loss(make_loss(callbacks)); }

Term penalty_term(const ElasticNet& net) {
  return {.convex = std::make_shared<NetPenalty>(net),
          .shape = net.has_kinks() ? Term::Shape::piecewise : Term::Shape::quadratic,
          .net = net};
}

Term penalty_term(const ConvexCallbacks& callbacks) { return {.convex = make_penalty(callbacks), .net = {}}; }

}  // namespace glmamp::theory
