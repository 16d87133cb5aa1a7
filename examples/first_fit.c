/* The shortest useful program: a lasso on four rows. Build it with
 *     cc first_fit.c $(pkg-config --cflags --libs glmamp) */
#include <glmamp.h>
#include <stdio.h>

int main(void) {
  const double x[] = {1, 1, -1, -1, /**/ 1, -1, 1, -1}; /* two columns */
  const double y[] = {5.75, 4.25, 1.25, 0.75};
  double intercept = 0;
  double b[2];

  glmamp_design* design = glmamp_design_create();
  glmamp_fit* fit = glmamp_fit_create();
  const int failed =
      glmamp_design_set_dense(design, 4, 2, GLMAMP_COLUMN_MAJOR, x, 0) || glmamp_fit_set_design(fit, design) ||
      glmamp_fit_set_response(fit, y, 4) || glmamp_fit_set_number(fit, "lambda", 0.25) || glmamp_fit_run(fit) ||
      glmamp_fit_get_number(fit, "intercept", &intercept) || glmamp_fit_get_vector(fit, "coefficients", b, 2);
  if (failed) {
    fprintf(stderr, "%s%s\n", glmamp_design_message(design), glmamp_fit_message(fit));
  } else {
    printf("%s: %g + %g x1 + %g x2\n", glmamp_fit_get_text(fit, "outcome"), intercept, b[0], b[1]);
  }
  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  return failed;
}
