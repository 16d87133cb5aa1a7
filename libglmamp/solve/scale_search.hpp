// Huber's scale, estimated along with the fit: the s at which the residuals of the fit with that s have
// median(|r|) / 0.6745 = s.
#pragma once

#include "core/vectors.hpp"

namespace glmamp {

class ScaleSearch {
 public:
  // Borrows the vectors. The response is centred on its median, if there is an intercept.
  ScaleSearch(const Vector& y, const Vector& weights);

  double scale() const { return std::exp(log_scale_); }

  // Takes the residuals of the fit at the present scale. Returns whether that scale stands.
  bool update(const Vector& residuals, bool penalised, double accuracy);
  // The fit has changed in some other way.
  void forget();

 private:
  const Vector &y_, &weights_;
  bool is_tied_;  // whether most responses are equal
  double log_scale_;
  // When most rows can be fitted exactly the scale tends to zero, and the fit to the median regression.
  double floor_;
  double below_ = -infinity, above_ = infinity;  // a bracket of the answer
  double last_log_scale_ = not_a_number, last_excess_ = not_a_number;
};

}  // namespace glmamp
