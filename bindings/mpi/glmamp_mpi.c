#include "glmamp_mpi.h"

#include <stddef.h>

/* MPI counts in an int, and allocates scratch space in proportion to the count, so long sums go in pieces. */
static const int64_t longest_piece = 1 << 20;

static const char* const not_running = "MPI is not running: set the communicator between MPI_Init and MPI_Finalize";

static int is_running(void) {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  return initialized && !finalized;
}

/* The context is the communicator's Fortran handle, an integer under every MPI, so that there is no state to own. */
static int sum(void* context, int64_t count, double* values) {
  if (!is_running()) return MPI_ERR_COMM;
  MPI_Comm communicator = MPI_Comm_f2c((MPI_Fint)(intptr_t)context);
  for (int64_t done = 0; done < count; done += longest_piece) {
    const int piece = (int)(count - done < longest_piece ? count - done : longest_piece);
    const int code = MPI_Allreduce(MPI_IN_PLACE, values + done, piece, MPI_DOUBLE, MPI_SUM, communicator);
    if (code != MPI_SUCCESS) return code;
  }
  return 0;
}

glmamp_status glmamp_fit_set_communicator(glmamp_fit* fit, MPI_Comm communicator) {
  if (!is_running()) return glmamp_fit_refuse(fit, not_running);
  if (communicator == MPI_COMM_NULL) return glmamp_fit_refuse(fit, "the communicator is MPI_COMM_NULL");
  int is_inter = 0;
  int rank = 0;
  int ranks = 0;
  if (MPI_Comm_test_inter(communicator, &is_inter) != MPI_SUCCESS)
    return glmamp_fit_refuse(fit, "the communicator is not valid");
  if (is_inter) return glmamp_fit_refuse(fit, "the communicator is an intercommunicator: use MPI_Intercomm_merge");
  MPI_Comm_rank(communicator, &rank);
  MPI_Comm_size(communicator, &ranks);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  return glmamp_fit_set_ranks(fit, rank, ranks, sum, (void*)(intptr_t)MPI_Comm_c2f(communicator));
}

glmamp_status glmamp_fit_set_fortran_communicator(glmamp_fit* fit, MPI_Fint communicator) {
  if (!is_running()) return glmamp_fit_refuse(fit, not_running);
  return glmamp_fit_set_communicator(fit, MPI_Comm_f2c(communicator));
}
