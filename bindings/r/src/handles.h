/* The library's handles as external pointers, and the R memory that they borrow. */
#ifndef GLMAMP_R_HANDLES_H
#define GLMAMP_R_HANDLES_H

#define R_NO_REMAP
#include <Rinternals.h>

SEXP handle_wrap(void* address, R_CFinalizer_t finalize);
void* handle_address(SEXP handle);
/* Forgets the address and ends the loans, once the library's handle is destroyed. */
void handle_clear(SEXP handle);

/* Keeps `value` alive for as long as the handle is open, and returns it. */
SEXP handle_borrow(SEXP handle, SEXP value);
/* The same for all that another handle has borrowed so far. */
void handle_share_loans(SEXP handle, SEXP other);

/* An ordinary vector with the numbers of `vector`, which is double or integer. Its memory stays in place for as long as
 * it is alive. That of an ALTREP vector does not: a wrapper, such as `colnames<-` leaves, moves to a copy of its data
 * when any code asks to write. This finds the vector behind it, and copies only if there is none. */
SEXP stable_vector(SEXP vector);

#endif
