// The rows at the kink of a quantile or hinge loss, or in the bend of a Huber loss that is narrow beside the noise.
//
// Leave-one-out residuals have a smooth distribution. The fit moves those in an interval onto the kink, and shifts the
// others up to it. The scores on the kink and the spacings on both sides give the width of the interval.
#pragma once

#include "solve/path.hpp"

namespace glmamp {

struct Kink {
  explicit Kink(const Fitter& fit);

  Vector rows;            // 1 on the kink, and otherwise 0
  double share;           // of the weight, on the kink
  double density;         // the mean derivative of a row's score in its leave-one-out residual; NaN if unknown
  double density_df = 0;  // the estimate is as precise as a standard deviation with these degrees of freedom
};

}  // namespace glmamp
