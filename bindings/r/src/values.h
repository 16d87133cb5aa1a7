/* R values that R cannot build, or not in less time than a small fit takes to run. */
#ifndef GLMAMP_R_VALUES_H
#define GLMAMP_R_VALUES_H

#define R_NO_REMAP
#include <R_ext/Rdynload.h>
#include <Rinternals.h>
#include <stdint.h>

/* The setters and getters of one kind of handle. */
typedef struct {
  int (*set_number)(void* handle, const char* name, double value);
  int (*set_text)(void* handle, const char* name, const char* text);
  int (*set_vector)(void* handle, const char* name, const double* values, int64_t length);
  int (*unset)(void* handle, const char* name);
  int (*get_number)(void* handle, const char* name, double* number);
  const char* (*get_text)(void* handle, const char* name);
  int (*get_length)(void* handle, const char* name, int64_t* length);
  int (*get_vector)(void* handle, const char* name, double* buffer, int64_t capacity);
} Accessors;

#define VALUES_ACCESSORS(T)                                                                                    \
  static int T##_sn(void* h, const char* k, double v) { return T##_set_number(h, k, v); }                      \
  static int T##_st(void* h, const char* k, const char* v) { return T##_set_text(h, k, v); }                   \
  static int T##_sv(void* h, const char* k, const double* v, int64_t n) { return T##_set_vector(h, k, v, n); } \
  static int T##_un(void* h, const char* k) { return T##_unset(h, k); }                                        \
  static int T##_gn(void* h, const char* k, double* v) { return T##_get_number(h, k, v); }                     \
  static const char* T##_gt(void* h, const char* k) { return T##_get_text(h, k); }                             \
  static int T##_gl(void* h, const char* k, int64_t* n) { return T##_get_length(h, k, n); }                    \
  static int T##_gv(void* h, const char* k, double* v, int64_t n) { return T##_get_vector(h, k, v, n); }       \
  static const Accessors T##_accessors = {T##_sn, T##_st, T##_sv, T##_un, T##_gn, T##_gt, T##_gl, T##_gv};

/* These two return the status, as an integer, of the first call that fails. */

/* Sets the options that are NULL, one string or plain numbers, and returns a list of the others' names. */
SEXP values_set(const Accessors* call, void* handle, SEXP options);
/* Returns a named list of results. `types` holds the type of each of the handle's results, by name. */
SEXP values_get(const Accessors* call, void* handle, SEXP names, SEXP types);

SEXP values_without_nulls(SEXP list);

/* The numbers of an "integer64" vector, which holds the bits of 64-bit integers in its doubles. */
SEXP values_from_integer64(SEXP vector);

/* A matrix for the library to fill. Zeroing it first would take as long as filling it. */
SEXP values_blank_matrix(SEXP rows, SEXP columns);

/* "(Intercept)" if `intercept` is true, then "x1", "x2" and so on. Each string is made when it is first read. */
SEXP values_numbered_names(SEXP intercept, SEXP columns);
/* Registers the class of those names, when R loads the package. */
void values_register(DllInfo* library);

#endif
