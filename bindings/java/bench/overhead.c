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

static void time_fit(const char* name, glmamp_layout layout, const double* x, const double* y, char** arguments) {
  const int64_t n = atoll(arguments[2]);
  const int64_t p = atoll(arguments[3]);
  double least = INFINITY;
  double objective = NAN;
  for (int repeat = atoi(arguments[4]); repeat > 0; --repeat) {
    const double start = milliseconds();
    glmamp_design* design = glmamp_design_create();
    glmamp_fit* fit = glmamp_fit_create();
    if (glmamp_design_set_dense(design, n, p, layout, x, 0) || glmamp_fit_set_design(fit, design) ||
        glmamp_fit_set_response(fit, y, n) || glmamp_fit_set_text(fit, "loss", arguments[1]) ||
        glmamp_fit_set_number(fit, "lambda", 0.002) || glmamp_fit_run(fit) ||
        glmamp_fit_get_number(fit, "objective", &objective)) {
      fprintf(stderr, "%s\n", glmamp_fit_message(fit));
    }
    glmamp_fit_destroy(fit);
    glmamp_design_destroy(design);
    least = fmin(least, milliseconds() - start);
  }
  printf("%-22s %10.4f ms, objective %.6f\n", name, least, objective);
}

int main(int count, char** arguments) {
  if (count != 5) return 2;
  const int64_t n = atoll(arguments[2]);
  const int64_t p = atoll(arguments[3]);
  double* by_columns = calloc(2 * n * p + n, sizeof(double));
  if (by_columns == NULL) return 1;
  double* by_rows = by_columns + n * p;
  double* y = by_rows + n * p;
  for (int64_t k = 0; k < n * p; ++k) by_rows[k % n * p + k / n] = by_columns[k] = uniform();
  for (int64_t i = 0; i < n; ++i) y[i] = by_columns[i] + by_columns[n + i] + 2 * uniform() > 0;
  time_fit("C, column-major", GLMAMP_COLUMN_MAJOR, by_columns, y, arguments);
  time_fit("C, row-major", GLMAMP_ROW_MAJOR, by_rows, y, arguments);
  free(by_columns);
  return 0;
}
