#include "bridge.h"

#include <R_ext/Utils.h>
#include <setjmp.h>
#include <string.h>

static SEXP continuation;
static bool jump_pending = false;

static void catch_jump(void* target, Rboolean jumping) {
  if (jumping) longjmp(*(jmp_buf*)target, 1);
}

static int run_protected(SEXP (*body)(void*), void* data) {
  if (jump_pending) return 1;
  if (continuation == NULL) {
    continuation = R_MakeUnwindCont();
    R_PreserveObject(continuation);
  }
  jmp_buf target;
  if (setjmp(target) != 0) {
    jump_pending = true;
    return 1;
  }
  R_UnwindProtect(body, data, catch_jump, &target, continuation);
  return 0;
}

void bridge_resume(void) {
  if (!jump_pending) return;
  jump_pending = false;
  R_ContinueUnwind(continuation);
}

static SEXP check_interrupt(void* unused) {
  (void)unused;
  R_CheckUserInterrupt();
  return R_NilValue;
}

int bridge_interrupt(void* unused) { return run_protected(check_interrupt, unused); }

/* An R function of up to three vectors, whose value is up to two vectors joined end to end. */
typedef struct {
  SEXP function;
  int64_t input_length;
  const double* inputs[3];
  int64_t output_length;
  double* outputs[2];
} Call;

static SEXP evaluate(void* data) {
  const Call* call = data;
  SEXP expression = PROTECT(Rf_lang1(call->function));
  SEXP last = expression;
  for (int k = 0; k < 3 && call->inputs[k] != NULL; ++k) {
    last = SETCDR(last, Rf_list1(Rf_allocVector(REALSXP, call->input_length)));
    memcpy(REAL(CAR(last)), call->inputs[k], call->input_length * sizeof(double));
  }
  SEXP value = PROTECT(Rf_eval(expression, R_GlobalEnv));
  const int outputs = call->outputs[1] == NULL ? 1 : 2;
  if (TYPEOF(value) != REALSXP || XLENGTH(value) != outputs * call->output_length) {
    Rf_error("a callback returned %.0f numbers in place of %.0f", (double)Rf_xlength(value) / outputs,
             (double)call->output_length);
  }
  for (int k = 0; k < outputs; ++k) {
    memcpy(call->outputs[k], REAL_RO(value) + k * call->output_length, call->output_length * sizeof(double));
  }
  UNPROTECT(2);
  return R_NilValue;
}

static int call_back(Call call) { return call.output_length == 0 ? 0 : run_protected(evaluate, &call); }

int bridge_progress(void* function, int64_t iteration, double objective, double certificate) {
  const double count = (double)iteration;
  double stop = 0;
  return call_back((Call){function, 1, {&count, &objective, &certificate}, 1, {&stop}}) || stop != 0;
}

int bridge_function(void* function, int64_t count, const double* label, const double* point, double* value) {
  return call_back((Call){function, count, {label, point}, count, {value}});
}

int bridge_value(void* pair, int64_t count, const double* label, const double* point, double* value) {
  return bridge_function(VECTOR_ELT(pair, 0), count, label, point, value);
}

int bridge_prox(void* pair, int64_t count, const double* label, const double* point, const double* step, double* prox,
                double* slope) {
  return call_back((Call){VECTOR_ELT(pair, 1), count, {label, point, step}, count, {prox, slope}});
}

int bridge_multiply(void* pair, int64_t input_length, const double* input, int64_t output_length, double* output) {
  return call_back((Call){VECTOR_ELT(pair, 0), input_length, {input}, output_length, {output}});
}

int bridge_multiply_transposed(void* pair, int64_t input_length, const double* input, int64_t output_length,
                               double* output) {
  return call_back((Call){VECTOR_ELT(pair, 1), input_length, {input}, output_length, {output}});
}
