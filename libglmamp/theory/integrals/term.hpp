// A loss or a penalty of the solvers, with what a quadrature rule needs to know of its shape.
#pragma once

#include <functional>

#include "model/callbacks.hpp"
#include "model/elastic_net.hpp"

namespace glmamp::theory {

struct Term {
  enum class Shape {
    quadratic,
    piecewise,  // quadratic between known kinks
    analytic,   // curved within a few `unit` of 0, or of the label for a residual
    unknown     // a callback
  };

  std::shared_ptr<const Convex> convex;
  Shape shape = Shape::unknown;
  LossForm form = LossForm::general;
  const Loss* loss = nullptr;  // `convex`, if it is one
  ElasticNet net;              // for a built-in penalty
  double unit = 1;
  bool is_even = false;  // unchanged when the label and the argument both change sign

  bool is_zero() const { return shape == Shape::quadratic && loss == nullptr && net.l2 == 0; }

  Proximal prox(double label, double point, double step) const;
  std::vector<Proximal> prox(double label, In points, double step) const;
  std::vector<double> values(double label, In points) const;
  // The arguments at which the proximal map is known not to be differentiable.
  std::vector<double> kinks(double label, double step) const;

  // What is known of a built-in loss, a callback shows when it is probed at arguments of the given size.
  bool depends_on_residual(double size) const;
  // The power, from 0 to 1, at which the score grows with the residual.
  double growth(double size) const;
  // Whether moving ever further to the side of a label -1 or 1 never raises the loss.
  bool rewards_margin() const;
};

Term loss_term(std::string_view name, const LossParameters& parameters);
Term loss_term(const ConvexCallbacks& callbacks);
Term penalty_term(const ElasticNet& net);
Term penalty_term(const ConvexCallbacks& callbacks);

}  // namespace glmamp::theory
