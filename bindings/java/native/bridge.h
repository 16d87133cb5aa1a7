/* The library's callbacks, each of which calls a method of the Java object that its context refers to. */
#ifndef GLMAMP_JAVA_BRIDGE_H
#define GLMAMP_JAVA_BRIDGE_H

#include <stdint.h>

int bridge_value(void* context, int64_t count, const double* label, const double* point, double* value);
int bridge_prox(void* context, int64_t count, const double* label, const double* point, const double* step,
                double* prox, double* slope);
int bridge_multiply(void* context, int64_t input_length, const double* input, int64_t output_length, double* output);
int bridge_multiply_transposed(void* context, int64_t input_length, const double* input, int64_t output_length,
                               double* output);
int bridge_progress(void* context, int64_t iteration, double objective, double certificate);
int bridge_interrupt(void* context);

#endif
