/* What the longer examples share: stopping on an error, and a clock. */
#ifndef GLMAMP_EXAMPLE_H
#define GLMAMP_EXAMPLE_H

#include <glmamp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void require(int condition, const char* message) {
  if (condition) return;
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

static inline void check_design(const glmamp_design* design, glmamp_status status) {
  require(status == GLMAMP_OK, glmamp_design_message(design));
}

static inline void check_fit(const glmamp_fit* fit, glmamp_status status) {
  require(status == GLMAMP_OK, glmamp_fit_message(fit));
}

static inline double fit_number(glmamp_fit* fit, const char* name) {
  double value = 0;
  check_fit(fit, glmamp_fit_get_number(fit, name, &value));
  return value;
}

static inline void* allocate(size_t count, size_t size) {
  void* memory = calloc(count, size);
  require(memory != NULL, "out of memory");
  return memory;
}

/* Runs the fit, reports how it went, and stops unless it converged. */
static inline void run_and_report(glmamp_fit* fit) {
  struct timespec start;
  struct timespec end;
  timespec_get(&start, TIME_UTC);
  check_fit(fit, glmamp_fit_run(fit));
  timespec_get(&end, TIME_UTC);
  printf("  outcome        %s after %.0f iterations", glmamp_outcome_name(glmamp_fit_outcome(fit)),
         fit_number(fit, "iterations"));
  printf(" of %s\n", glmamp_fit_get_text(fit, "methods"));
  printf("  time           %.3f s\n",
         (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec));
  printf("  objective      %.6f\n", fit_number(fit, "objective"));
  printf("  certificate    %.1e (relative duality gap)\n", fit_number(fit, "certificate"));
  require(glmamp_fit_outcome(fit) == GLMAMP_CONVERGED, "the fit did not converge");
}

#endif
