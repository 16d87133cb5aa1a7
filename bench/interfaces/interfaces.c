/* The baseline of `run`: the bare C calls. */
#include <glmamp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { points = 100 };

typedef struct {
  int64_t n; /* rows, or points of the theory */
  int64_t p; /* columns, or eigenvalues */
  double *x, *inputs, *outputs, *coefficients;
  double intercept;
  double *path_intercepts, *path_coefficients, *path_predictions;
} Case;

static void require(int holds, const char* message) {
  if (holds) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static glmamp_design* view(const Case* c) {
  glmamp_design* design = glmamp_design_create();
  require(!glmamp_design_set_dense(design, c->n, c->p, GLMAMP_COLUMN_MAJOR, c->x, 0), "bad design");
  return design;
}

static double fit_for(Case* c, double lambda, const char* result) {
  glmamp_design* design = view(c);
  glmamp_fit* fit = glmamp_fit_create();
  const int failed = glmamp_fit_set_design(fit, design) || glmamp_fit_set_response(fit, c->inputs, c->n) ||
                     (lambda > 0 && glmamp_fit_set_number(fit, "lambda", lambda)) || glmamp_fit_run(fit) ||
                     glmamp_fit_get_number(fit, "intercept", &c->intercept) ||
                     glmamp_fit_get_vector(fit, result, c->coefficients, c->p + 1);
  require(!failed, glmamp_fit_message(fit));
  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  return c->coefficients[0];
}

static double fit(Case* c) { return fit_for(c, 0.02, "coefficients"); }

static double errors(Case* c) { return fit_for(c, 0, "standard_errors"); }

static double predict(Case* c) {
  glmamp_design* design = view(c);
  const int failed = glmamp_design_predict(design, "square", c->intercept, c->coefficients, c->p, nullptr, GLMAMP_LINK,
                                           c->outputs, c->n);
  require(!failed, glmamp_design_message(design));
  glmamp_design_destroy(design);
  return c->outputs[0];
}

static double predict_path(Case* c) {
  glmamp_design* design = view(c);
  const int failed = glmamp_design_predict_many(design, "square", c->path_intercepts, points, c->path_coefficients,
                                                c->p, nullptr, GLMAMP_LINK, c->path_predictions, c->n);
  require(!failed, glmamp_design_message(design));
  glmamp_design_destroy(design);
  return c->path_predictions[(points - 1) * c->n];
}

static double theory(Case* c) {
  glmamp_evolution* e = glmamp_evolution_create();
  const int failed = glmamp_evolution_set_text(e, "loss", "logistic") ||
                     glmamp_evolution_set_text(e, "teacher", "sign") || glmamp_evolution_set_number(e, "l1", 0.1) ||
                     glmamp_evolution_set_number(e, "ratio", 2) ||
                     (c->p > 0 && (glmamp_evolution_set_text(e, "spectrum", "empirical") ||
                                   glmamp_evolution_set_vector(e, "eigenvalues", c->x, c->p))) ||
                     (c->n == 1 ? glmamp_evolution_run(e) || glmamp_evolution_get_number(e, "mse", c->outputs)
                                : glmamp_evolution_run_curve(e, "ratio", c->inputs, c->n) ||
                                      glmamp_evolution_get_curve(e, "mse", c->outputs, c->n));
  require(!failed, glmamp_evolution_message(e));
  glmamp_evolution_destroy(e);
  return c->outputs[0];
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void report(double (*task)(Case*), Case* c) {
  const double checksum = task(c);
  double least = INFINITY;
  for (int batch = 0; batch < 5; ++batch) {
    const double start = seconds();
    int calls = 0;
    for (; seconds() - start < 0.05; ++calls) task(c);
    least = fmin(least, (seconds() - start) / calls);
  }
  printf("%g %.12g\n", least, checksum);
}

static void report_path(Case* c) {
  double lambda[points];
  for (int k = 0; k < points; ++k) lambda[k] = pow(0.93, k);
  c->path_intercepts = calloc(points * (1 + c->p + c->n), sizeof(double));
  require(c->path_intercepts != nullptr, "out of memory");
  c->path_coefficients = c->path_intercepts + points;
  c->path_predictions = c->path_coefficients + points * c->p;
  glmamp_design* design = view(c);
  glmamp_fit* fit = glmamp_fit_create();
  const int failed = glmamp_fit_set_design(fit, design) || glmamp_fit_set_response(fit, c->inputs, c->n) ||
                     glmamp_fit_set_vector(fit, "path_lambda", lambda, points) ||
                     glmamp_fit_set_text(fit, "validation", "none") || glmamp_fit_run_path(fit) ||
                     glmamp_fit_get_vector(fit, "path_intercept", c->path_intercepts, points) ||
                     glmamp_fit_get_vector(fit, "path_coefficients", c->path_coefficients, points * c->p);
  require(!failed, glmamp_fit_message(fit));
  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  report(predict_path, c);
  free(c->path_intercepts);
}

static void run_case(const char* task, int64_t n, int64_t p, FILE* numbers) {
  double* x = calloc(n * (p + 2) + p + 1, sizeof(double));
  require(x != nullptr, "out of memory");
  require(fseek(numbers, 0, SEEK_SET) == 0, "the numbers cannot be read again");
  require((int64_t)fread(x, sizeof(double), n * (p + 1), numbers) == n * (p + 1), "too few numbers");
  Case c = {n, p, x, x + n * p, x + n * (p + 1), x + n * (p + 2), 0, nullptr, nullptr, nullptr};
  if (strcmp(task, "theory") == 0) {
    for (int64_t j = 0; j < p; ++j) x[j] *= x[j];
    for (int64_t i = 0; i < n; ++i) c.inputs[i] = 2 + (double)i / n;
    report(theory, &c);
  } else {
    for (int64_t i = 0; i < n; ++i) c.inputs[i] += x[i] - x[n + i];
    fit(&c);
    if (strcmp(task, "path") == 0) {
      report_path(&c);
    } else {
      report(strcmp(task, "fit") == 0 ? fit : strcmp(task, "predict") == 0 ? predict : errors, &c);
    }
  }
  free(x);
}

int main(int count, char** arguments) {
  FILE* numbers = count == 2 ? fopen(arguments[1], "rb") : nullptr;
  require(numbers != nullptr, "usage: bench_interfaces NUMBERS <CASES");
  char task[16];
  long n = 0;
  long p = 0;
  while (scanf("%15s %ld %ld", task, &n, &p) == 3) run_case(task, n, p, numbers);
  return fclose(numbers);
}
