// Losses g(y, z) of a response y and a linear predictor z, and the table of the built-in ones.
#pragma once

#include <memory>
#include <string_view>

#include "model/convex.hpp"

namespace glmamp {

enum class LossForm {
  residual,  // a function of y - z
  margin,    // a function of y z, with y = -1 or 1; for the logistic loss, also a mixture of the two
  count,     // y is at least 0
  general
};

struct LossTraits {
  LossForm form;
  bool smooth = false;         // has a Lipschitz derivative on bounded sets, so `derivatives` exists
  bool quadratic = false;      // its second derivative is constant
  bool flattens = false;       // may approach its infimum without reaching it, so a fit can escape to infinity
  bool from_callback = false;  // has no conjugate, and runs on the calling thread only

  // Whether it is a loss of the residuals that is linear far from zero.
  bool is_robust() const { return form == LossForm::residual && !quadratic; }
};

class Loss : public Convex {
 public:
  virtual LossTraits traits() const = 0;
  // In z, for smooth losses.
  virtual void derivatives(In y, In z, Out first, Out second) const = 0;
  // sup_z score z - g(y, z), for scores in its domain.
  virtual void conjugate(In y, In score, Out value) const = 0;
  // The arguments at which the proximal map is not differentiable, in increasing order.
  virtual std::vector<double> kinks(double y, double step) const = 0;
  // The prediction on the response scale.
  virtual double response(double z) const = 0;
};

struct LossParameters {
  double bend = 1;   // where Huber and log-cosh turn from quadratic to linear
  double tau = 0.5;  // the quantile
};

// As the range of an option.
inline constexpr const char* loss_names = "square|huber|logcosh|absolute|quantile|logistic|hinge|poisson";

std::unique_ptr<Loss> make_loss(std::string_view name, const LossParameters& parameters = {});

}  // namespace glmamp
