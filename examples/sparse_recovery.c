/* Recovers a sparse signal of length 2^20 from a quarter as many noisy measurements, with no matrix in memory. The
 * design is a random choice of rows of the orthonormal Walsh-Hadamard transform, with random signs on its columns.
 * Usage: sparse_recovery [SOLVER], where the solver is auto (the default) or mlvamp. */
#include <math.h>
#include <string.h>

#include "example.h"

enum { LENGTH = 1 << 20, MEASUREMENTS = LENGTH / 4 };

typedef struct {
  int32_t rows[MEASUREMENTS];
  double signs[LENGTH]; /* times the transform's normalisation */
  double work[LENGTH];
} Transform;

static void walsh_hadamard(double* values, int64_t length) {
  if (length == 1) return;
  const int64_t half = length / 2;
  walsh_hadamard(values, half);
  walsh_hadamard(values + half, half);
  for (int64_t k = 0; k < half; ++k) {
    const double first = values[k];
    values[k] = first + values[half + k];
    values[half + k] = first - values[half + k];
  }
}

static int multiply(void* context, int64_t columns, const double* x, int64_t rows, double* z) {
  Transform* transform = context;
  for (int64_t j = 0; j < columns; ++j) transform->work[j] = transform->signs[j] * x[j];
  walsh_hadamard(transform->work, columns);
  for (int64_t i = 0; i < rows; ++i) z[i] = transform->work[transform->rows[i]];
  return 0;
}

static int multiply_transposed(void* context, int64_t rows, const double* u, int64_t columns, double* c) {
  const Transform* transform = context;
  memset(c, 0, (size_t)columns * sizeof *c);
  for (int64_t i = 0; i < rows; ++i) c[transform->rows[i]] = u[i];
  walsh_hadamard(c, columns);
  for (int64_t j = 0; j < columns; ++j) c[j] *= transform->signs[j];
  return 0;
}

static double uniform(void) { return (rand() + 0.5) / (RAND_MAX + 1.0); }
static double normal(void) { return sqrt(-2 * log(uniform())) * cos(6.283185307179586 * uniform()); }

int main(int argc, char** argv) {
  const double density = 0.02;
  const double noise = 0.002;
  Transform* transform = allocate(1, sizeof *transform);
  double* signal = allocate(LENGTH, sizeof(double));
  double* estimate = allocate(LENGTH, sizeof(double));
  double* y = allocate(MEASUREMENTS, sizeof(double));
  for (int32_t j = 0, chosen = 0; j < LENGTH; ++j) {
    if (uniform() * (LENGTH - j) < MEASUREMENTS - chosen) transform->rows[chosen++] = j;
    transform->signs[j] = (uniform() < 0.5 ? -1 : 1) / sqrt(LENGTH);
    signal[j] = uniform() < density ? normal() : 0;
  }
  multiply(transform, LENGTH, signal, MEASUREMENTS, y);
  for (int64_t i = 0; i < MEASUREMENTS; ++i) y[i] += noise * normal();
  printf("A signal of length %d, %g%% of it non-zero, from %d measurements: lasso through a fast transform\n", LENGTH,
         100 * density, MEASUREMENTS);

  const double squared_singular_value = 1;
  glmamp_design* design = glmamp_design_create();
  check_design(design,
               glmamp_design_set_operator(design, MEASUREMENTS, LENGTH, multiply, multiply_transposed, transform));
  check_design(design, glmamp_design_set_spectrum(design, &squared_singular_value, 1));
  glmamp_fit* fit = glmamp_fit_create();
  check_fit(fit, glmamp_fit_set_design(fit, design));
  check_fit(fit, glmamp_fit_set_response(fit, y, MEASUREMENTS));
  check_fit(fit, glmamp_fit_set_number(fit, "intercept", 0));
  check_fit(fit, glmamp_fit_set_number(fit, "l1", 0.75 * noise));
  check_fit(fit, glmamp_fit_set_text(fit, "solver", argc > 1 ? argv[1] : "auto"));
  run_and_report(fit);

  double error = 0;
  double size = 0;
  check_fit(fit, glmamp_fit_get_vector(fit, "coefficients", estimate, LENGTH));
  for (int64_t j = 0; j < LENGTH; ++j) {
    error += (estimate[j] - signal[j]) * (estimate[j] - signal[j]);
    size += signal[j] * signal[j];
  }
  printf("  error          %.2f%% of the signal's length\n", 100 * sqrt(error / size));

  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  free(transform);
  free(signal);
  free(estimate);
  free(y);
  return error < 1e-3 * size ? EXIT_SUCCESS : EXIT_FAILURE;
}
