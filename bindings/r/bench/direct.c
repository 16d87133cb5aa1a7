/* The fit that overhead.R times, made from C on the same arrays. */
#include <Rinternals.h>

#include "glmamp.h"

SEXP direct_fit(SEXP x, SEXP y, SEXP loss, SEXP lambda) {
  SEXP coefficients = PROTECT(Rf_allocVector(REALSXP, Rf_ncols(x)));
  glmamp_design* design = glmamp_design_create();
  glmamp_fit* fit = glmamp_fit_create();
  glmamp_design_set_dense(design, Rf_nrows(x), Rf_ncols(x), GLMAMP_COLUMN_MAJOR, REAL_RO(x), 0);
  glmamp_fit_set_design(fit, design);
  glmamp_fit_set_response(fit, REAL_RO(y), XLENGTH(y));
  glmamp_fit_set_text(fit, "loss", CHAR(Rf_asChar(loss)));
  glmamp_fit_set_number(fit, "lambda", Rf_asReal(lambda));
  glmamp_fit_run(fit);
  glmamp_fit_get_vector(fit, "coefficients", REAL(coefficients), XLENGTH(coefficients));
  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  UNPROTECT(1);
  return coefficients;
}
