/* Callbacks to R that never jump over the library's frames. */
#ifndef GLMAMP_R_BRIDGE_H
#define GLMAMP_R_BRIDGE_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <stdint.h>

/* An error or an interrupt in a callback makes it report failure. Once the library has returned, this carries the
 * jump on, so R's handlers see the original condition. */
void bridge_resume(void);

int bridge_interrupt(void* unused);
int bridge_progress(void* function, int64_t iteration, double objective, double certificate);
int bridge_function(void* function, int64_t count, const double* label, const double* point, double* value);

/* The context of these is a list of two R functions. */
int bridge_value(void* pair, int64_t count, const double* label, const double* point, double* value);
int bridge_prox(void* pair, int64_t count, const double* label, const double* point, const double* step, double* prox,
                double* slope);
int bridge_multiply(void* pair, int64_t input_length, const double* input, int64_t output_length, double* output);
int bridge_multiply_transposed(void* pair, int64_t input_length, const double* input, int64_t output_length,
                               double* output);

#endif
