#include "glmamp_mpi.h"

/* MPI counts in an int, and allocates scratch space in proportion to the count, so long sums go in pieces. */
static constexpr int64_t longest_piece = 1 << 20;

static bool is_running(void) {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  return initialized && !finalized;
}

static int thread_level(void) {
  int level = MPI_THREAD_SINGLE;
  MPI_Query_thread(&level);
  return level;
}

/* A fit on another thread may overlap any other call to MPI, so MPI_THREAD_SERIALIZED is not enough. Refusing only an
 * actual overlap would fail different fits on different ranks, and leave the others waiting. */
static bool may_use_this_thread(void) {
  int is_main = 0;
  MPI_Is_thread_main(&is_main);
  return is_main || thread_level() == MPI_THREAD_MULTIPLE;
}

/* Returns why MPI cannot be called here, or null. */
static const char* obstacle(void) {
  if (!is_running()) return "MPI is not running: set the communicator between MPI_Init and MPI_Finalize";
  if (!may_use_this_thread())
    return "a fit on another thread than the one that started MPI needs MPI_Init_thread with MPI_THREAD_MULTIPLE";
  return nullptr;
}

/* The context is the communicator's Fortran handle, an integer under every MPI, so that there is no state to own. */
static int sum(void* context, int64_t count, double* values) {
  if (obstacle()) return MPI_ERR_OTHER;
  MPI_Comm communicator = MPI_Comm_f2c((MPI_Fint)(intptr_t)context);
  for (int64_t done = 0; done < count; done += longest_piece) {
    const int piece = (int)(count - done < longest_piece ? count - done : longest_piece);
    const int code = MPI_Allreduce(MPI_IN_PLACE, values + done, piece, MPI_DOUBLE, MPI_SUM, communicator);
    if (code != MPI_SUCCESS) return code;
  }
  return 0;
}

glmamp_status glmamp_fit_set_communicator(glmamp_fit* fit, MPI_Comm communicator) {
  if (obstacle()) return glmamp_fit_refuse(fit, obstacle());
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
  const glmamp_status status = glmamp_fit_set_ranks(fit, rank, ranks, sum, (void*)(intptr_t)MPI_Comm_c2f(communicator));
  /* At this level the program has promised MPI that it has one thread. */
  if (status == GLMAMP_OK && thread_level() == MPI_THREAD_SINGLE) return glmamp_fit_set_number(fit, "threads", 1);
  return status;
}

glmamp_status glmamp_fit_set_fortran_communicator(glmamp_fit* fit, MPI_Fint communicator) {
  if (obstacle()) return glmamp_fit_refuse(fit, obstacle());
  return glmamp_fit_set_communicator(fit, MPI_Comm_f2c(communicator));
}
