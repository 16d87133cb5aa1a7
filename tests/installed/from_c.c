/* The installed header and library, from plain C. */
#include <glmamp.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void expect(int condition, const char* what) {
  if (!condition) fprintf(stderr, "failed: %s\n", what);
  failures += !condition;
}

int main(void) {
  /* Three of four labels agree with the sign of x, so the slope is log 3. */
  const double x[] = {-1, -1, -1, -1, 1, 1, 1, 1};
  const double y[] = {0, 0, 0, 1, 0, 1, 1, 1};
  double slope = 0;
  double probabilities[8] = {0};
  glmamp_design* design = glmamp_design_create();
  glmamp_fit* fit = glmamp_fit_create();

  expect(glmamp_design_set_dense(design, 8, 1, GLMAMP_COLUMN_MAJOR, x, 0) == GLMAMP_OK, "the design is accepted");
  expect(glmamp_fit_set_design(fit, design) == GLMAMP_OK && glmamp_fit_set_response(fit, y, 8) == GLMAMP_OK,
         "the data are accepted");
  expect(glmamp_fit_set_text(fit, "loss", "logit") == GLMAMP_INVALID_ARGUMENT, "an unknown loss is refused");
  expect(strstr(glmamp_fit_message(fit), "logit") != NULL, "the message names it");
  expect(glmamp_fit_set_text(fit, "loss", "logistic") == GLMAMP_OK && glmamp_fit_run(fit) == GLMAMP_OK, "the fit runs");
  expect(glmamp_fit_outcome(fit) == GLMAMP_CONVERGED, "it converges");
  expect(glmamp_fit_get_vector(fit, "coefficients", &slope, 1) == GLMAMP_OK && fabs(slope - log(3)) < 1e-9,
         "the slope is log 3");
  expect(glmamp_fit_predict(fit, design, NULL, GLMAMP_RESPONSE, probabilities, 8) == GLMAMP_OK &&
             fabs(probabilities[7] - 0.75) < 1e-9,
         "the probability is 3/4");

  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  return failures;
}
