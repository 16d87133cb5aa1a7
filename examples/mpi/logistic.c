/* A logistic lasso on 12,000 rows, of which each rank makes and holds only its share.
 *     mpicc logistic.c $(pkg-config --cflags --libs glmamp_mpi) -lm && mpirun -n 2 ./a.out */
#include <glmamp_mpi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { all_rows = 12000, columns = 100 };

static double uniform(uint64_t* state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (double)(*state >> 11) / 0x1p53;
}

/* Stands in for reading a row from a file. Returns its label, which depends on three of the columns. */
static double read_row(int64_t row, double* x) {
  uint64_t state = (uint64_t)row * (uint64_t)row * 0x9e3779b97f4a7c15U;
  for (int j = 0; j < columns; ++j) x[j] = 2 * uniform(&state) - 1;
  return uniform(&state) < 1 / (1 + exp(-3 * x[0] + 2 * x[1] - x[2]));
}

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  int thread_level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level); /* so that a fit may use threads */
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  const int64_t first = (int64_t)all_rows * rank / ranks;
  const int64_t rows = (int64_t)all_rows * (rank + 1) / ranks - first;
  double* x = malloc(rows * columns * sizeof *x);
  double* y = malloc(rows * sizeof *y);
  glmamp_design* design = glmamp_design_create();
  glmamp_fit* fit = glmamp_fit_create();
  if (x == NULL || y == NULL || fit == NULL) return MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  for (int64_t i = 0; i < rows; ++i) y[i] = read_row(first + i, x + i * columns);

  /* No rank may skip the run. It reports, on all of them, a setter that has failed on any. */
  glmamp_fit_set_communicator(fit, MPI_COMM_WORLD);
  glmamp_design_set_dense(design, rows, columns, GLMAMP_ROW_MAJOR, x, 0);
  glmamp_fit_set_design(fit, design);
  glmamp_fit_set_response(fit, y, rows);
  glmamp_fit_set_text(fit, "loss", "logistic");
  glmamp_fit_set_number(fit, "lambda", 0.02);
  double b[columns];
  const int failed = glmamp_fit_run(fit) || glmamp_fit_get_vector(fit, "coefficients", b, columns);

  if (rank == 0 && failed) fprintf(stderr, "%s\n", glmamp_fit_message(fit));
  if (rank == 0 && !failed) {
    printf("%s on %d ranks:", glmamp_fit_get_text(fit, "outcome"), ranks);
    for (int j = 0; j < columns; ++j) {
      if (b[j] != 0) printf(" b[%d] = %.2f", j, b[j]);
    }
    printf("\n");
  }

  glmamp_fit_destroy(fit);
  glmamp_design_destroy(design);
  free(y);
  free(x);
  MPI_Finalize();
  return failed;
}
