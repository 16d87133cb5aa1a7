/* Predicted beside measured error, for the running example of each paper. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "glmamp.h"

enum { SEEDS = 10 };

static void fail(const char* message) {
  fprintf(stderr, "theory: %s\n", message);
  exit(EXIT_FAILURE);
}

/* Prints the prediction, then the mean over the seeds with its standard error. */
static void compare(const char* label, double predicted, glmamp_simulation* simulation, const char* result) {
  double sum = 0;
  double squares = 0;
  for (int seed = 0; seed < SEEDS; ++seed) {
    double value = 0;
    if (glmamp_simulation_set_number(simulation, "seed", seed) || glmamp_simulation_run(simulation) ||
        glmamp_simulation_get_number(simulation, result, &value)) {
      fail(glmamp_simulation_message(simulation));
    }
    sum += value;
    squares += value * value;
  }
  const double mean = sum / SEEDS;
  printf("  %-10s predicted %.4f   measured %.4f +- %.4f\n", label, predicted, mean,
         sqrt((squares / SEEDS - mean * mean) / (SEEDS - 1)));
}

static void robust_regression(glmamp_simulation* simulation) {
  puts("Donoho and Montanari: RMSE at n = 1000, p = 200, with 5% of the noise at 10");
  glmamp_robust_evolution* theory = glmamp_robust_evolution_create();
  const char* losses[] = {"huber", "square"};
  for (int k = 0; k < 2; ++k) {
    double rmse = 0;
    if (glmamp_robust_evolution_set_number(theory, "ratio", 5) ||
        glmamp_robust_evolution_set_number(theory, "columns", 200) ||
        glmamp_robust_evolution_set_text(theory, "loss", losses[k]) ||
        glmamp_robust_evolution_set_number(theory, "threshold", 3) ||
        glmamp_robust_evolution_set_text(theory, "noise", "contaminated") || glmamp_robust_evolution_run(theory) ||
        glmamp_robust_evolution_get_number(theory, "rmse", &rmse)) {
      fail(glmamp_robust_evolution_message(theory));
    }
    if (glmamp_simulation_match_robust(simulation, theory)) fail(glmamp_simulation_message(simulation));
    compare(losses[k], rmse, simulation, "rmse");
  }
  glmamp_robust_evolution_destroy(theory);
}

static void classification(glmamp_simulation* simulation) {
  puts("Gerbelot, Abbara and Krzakala: angle to a sign teacher at n = 600, p = 200, with l2 = 0.001");
  glmamp_evolution* theory = glmamp_evolution_create();
  const char* losses[] = {"square", "hinge", "logistic"};
  for (int k = 0; k < 3; ++k) {
    double angle = 0;
    if (glmamp_evolution_set_number(theory, "ratio", 3) || glmamp_evolution_set_number(theory, "columns", 200) ||
        glmamp_evolution_set_text(theory, "loss", losses[k]) || glmamp_evolution_set_number(theory, "l2", 0.001) ||
        glmamp_evolution_set_text(theory, "teacher", "sign") || glmamp_evolution_run(theory) ||
        glmamp_evolution_get_number(theory, "angle", &angle)) {
      fail(glmamp_evolution_message(theory));
    }
    if (glmamp_simulation_match(simulation, theory)) fail(glmamp_simulation_message(simulation));
    compare(losses[k], angle, simulation, "angle");
  }
  glmamp_evolution_destroy(theory);
}

int main(void) {
  glmamp_simulation* simulation = glmamp_simulation_create();
  robust_regression(simulation);
  classification(simulation);
  glmamp_simulation_destroy(simulation);
  return EXIT_SUCCESS;
}
