/* In C, which lets an enum hold any int. */
#include <string.h>

#include "glmamp.h"

int refusals_of_enum(glmamp_design* design, int code) {
  const double one = 1;
  double prediction = 0;
  return (strcmp(glmamp_outcome_name(code), "unknown") == 0) +
         (glmamp_design_set_dense(design, 1, 1, code, &one, 0) == GLMAMP_INVALID_ARGUMENT) +
         (glmamp_design_predict(design, "square", 0, &one, 1, nullptr, code, &prediction, 1) ==
          GLMAMP_INVALID_ARGUMENT);
}
