/* usage: overhead LOSS ROWS COLUMNS REPEATS. The baseline for the bindings: the least time of a whole fit from C. */
#include <glmamp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Park and Miller's generator, which gives the same problem in every language. */
static double uniform(void) {
  static int64_t state = 1;
  state = state * 48271 % 2147483647;
  return (double)state / 2147483647 - 0.5;
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e3 * now.tv_sec + 1e-6 * now.tv_nsec;
}

int main(int count, char** arguments) {
  if (count != 5) return 2;
  const int64_t n = atoll(arguments[2]);
  const int64_t p = atoll(arguments[3]);
  double* x = calloc(n * p + n + p, sizeof(double));
  if (x == NULL) return 1;
  double* y = x + n * p;
  double* coefficients = y + n;
  for (int64_t k = 0; k < n * p; ++k) x[k] = uniform();
  for (int64_t i = 0; i < n; ++i) y[i] = x[i] + x[n + i] + 2 * uniform() > 0;

  double least = INFINITY;
  double objective = NAN;
  for (int repeat = atoi(arguments[4]); repeat > 0; --repeat) {
    const double start = milliseconds();
    glmamp_design* design = glmamp_design_create();
    glmamp_fit* fit = glmamp_fit_create();
    if (glmamp_design_set_dense(design, n, p, GLMAMP_COLUMN_MAJOR, x, 0) || glmamp_fit_set_design(fit, design) ||
        glmamp_fit_set_response(fit, y, n) || glmamp_fit_set_text(fit, "loss", arguments[1]) ||
        glmamp_fit_set_number(fit, "lambda", 0.002) || glmamp_fit_run(fit) ||
        glmamp_fit_get_vector(fit, "coefficients", coefficients, p) ||
        glmamp_fit_get_number(fit, "objective", &objective)) {
      fprintf(stderr, "%s\n", glmamp_fit_message(fit));
    }
    glmamp_fit_destroy(fit);
    glmamp_design_destroy(design);
    least = fmin(least, milliseconds() - start);
  }
  printf("%-22s %10.4f ms, objective %.6f\n", "C", least, objective);
  free(x);
  return 0;
}
