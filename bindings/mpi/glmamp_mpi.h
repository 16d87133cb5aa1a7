/* glmamp on rows that are spread over MPI ranks. Link with -lglmamp_mpi -lglmamp, and see docs/mpi.md. */
#ifndef GLMAMP_MPI_H
#define GLMAMP_MPI_H

#include <glmamp.h>
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* glmamp_fit_set_ranks for the ranks of an intracommunicator, which must stay alive while the fit uses it. Call it
 * before the other setters. It does not communicate, and leaves nothing to free.
 * A fit on another thread than the one that started MPI needs MPI_THREAD_MULTIPLE, and fails without it.
 * Under MPI_THREAD_SINGLE, which plain MPI_Init gives, this sets the option "threads" to 1. */
GLMAMP_API glmamp_status glmamp_fit_set_communicator(glmamp_fit* fit, MPI_Comm communicator);

/* The same for a Fortran handle, as the module glmamp_mpi passes it. */
GLMAMP_API glmamp_status glmamp_fit_set_fortran_communicator(glmamp_fit* fit, MPI_Fint communicator);

#ifdef __cplusplus
}
#endif

#endif /* GLMAMP_MPI_H */
