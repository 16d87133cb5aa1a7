// A Newton step's subproblem: minimise over y
//
//   gradient.(y - x) + (y - x)' (X' D X + E) (y - x) / 2 + the kinks of the penalty (its l1 terms and bounds),
//
// with diagonal D and E. D is fixed when the model is made.
#pragma once

#include "design/design.hpp"
#include "model/elastic_net.hpp"

namespace glmamp {

struct Subproblem {
  const Vector& x;
  const Vector& gradient;
  const Vector& ridge;  // E
  std::span<const ElasticNet> kinks;
  double accuracy;               // the share of the step's length that may be wrong
  double work_limit = infinity;  // for the iterative models, in the units of core/cost.hpp
  double stiffness = 1;          // a factor on D, for the Gram model: a step that changes the face cannot be lengthened
};

// The change in the l1 terms between the points at the heads of two vectors; infinite if the second is out of bounds.
inline double kink_rise(std::span<const ElasticNet> kinks, const Vector& from, const Vector& to) {
  double rise = 0;
  for (Index j = 0; j < std::ssize(kinks); ++j) {
    if (to[j] != kinks[j].clamp(to[j])) return infinity;
    rise += kinks[j].l1 * (std::abs(to[j]) - std::abs(from[j]));
  }
  return rise;
}

class QuadraticModel {
 public:
  virtual ~QuadraticModel() = default;

  virtual Vector minimise(const Subproblem& subproblem) = 0;

  // The design has changed to the old columns at the positions `kept`, followed by new ones. Returns whether the
  // model could follow it.
  virtual bool follow(Indices /*kept*/) { return false; }

  // Takes a new curvature and ridge, if that is cheaper than a new model. Returns whether it did.
  virtual bool renew(const Vector& /*last_curvature*/, const Vector& /*curvature*/, const Vector& /*ridge*/) {
    return false;
  }

  // The factor by which the last step's predicted gain may fall short of the true one. Infinite if unknown.
  virtual double doubt() const { return infinity; }
  // Whether it works in single precision and has found that too coarse.
  virtual bool needs_double() const { return false; }
  // X times the last step, if the model has it to full precision.
  virtual std::optional<Vector> take_image() { return std::nullopt; }
  // The work of an iterative model's last step.
  virtual double work() const { return 0; }
  // Whether it gave that step up as too slow.
  virtual bool crawls() const { return false; }
};

// Each model keeps a reference to the design.

// Without kinks: a Cholesky factor on the smaller side, or conjugate gradients.
template <class Real>
std::unique_ptr<QuadraticModel> make_factor_model(const Design& design, const Vector& curvature, const Vector& ridge);
template <class Real>
std::unique_ptr<QuadraticModel> make_row_factor_model(const Design& design, const Vector& curvature,
                                                      const Vector& ridge);
std::unique_ptr<QuadraticModel> make_krylov_model(const Design& design, const Vector& curvature, bool coarse,
                                                  double product_cost);

// With kinks: coordinate descent, on the Gram matrix with active-set steps, or on sparse or coarse columns.
template <class Real>
std::unique_ptr<QuadraticModel> make_gram_model(const Design& design, const Vector& curvature);
std::unique_ptr<QuadraticModel> make_column_model(const Design& design, const Vector& curvature, double sweep_cost);

// The share of the diagonal added to a Gram matrix so that rounding leaves it positive definite.
template <class Real>
inline constexpr double least_shift = sizeof(Real) == sizeof(float) ? 1e-6 : 1e-13;

}  // namespace glmamp
