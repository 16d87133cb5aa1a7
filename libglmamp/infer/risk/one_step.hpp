// Approximate leave-one-out: one Newton step from a fit towards the fit without each row.
#pragma once

#include "infer/risk/folds.hpp"
#include "infer/risk/leverages.hpp"

namespace glmamp {

struct OneStep {
  OneStep(const Fitter& fit, LeverageFinder& finder);

  Vector predictors;      // NaN if the leverages are unknown
  RowSet doubtful;        // the rows whose step may be too far off for the risk
  bool accurate = false;  // whether the other rows' steps give the risk to within a few percent
  bool randomised = false;
};

// The rows that hold much of a penalised column's variance. Without such a row the column may enter, and is
// standardised anew, and no step sees either. Ridge regression keeps the scales of all the rows.
RowSet dominant_rows(const Fitter& fit);

}  // namespace glmamp
