/* R's conversions. The package calls the generated routines with .Call, so SWIG's own R wrappers are not used.
 * No array is copied: a const pointer reads an R vector, and any other writes into one that the caller allocated.
 * What the library keeps after a call is borrowed by the call's first handle, `handle1`. */
%{
#include "bridge.h"
#include "handles.h"
#include "values.h"

/* All that the routines use of SWIG's run-time library, which tools/generate removes. */
#define SWIGEXPORT
#define SWIGINTERN static
#define VMAXTYPE void*
%}

%typemap(in) double "$1 = Rf_asReal($input);"
%typemap(in) int64_t "$1 = (int64_t)Rf_asReal($input);"
%typemap(in) enum SWIGTYPE "$1 = Rf_asInteger($input);"
%typemap(out) enum SWIGTYPE "$result = Rf_ScalarInteger($1);"
%typemap(in) const char* "$1 = ($1_ltype)Rf_translateCharUTF8(Rf_asChar($input));"
%typemap(out) const char* "$result = $1 == NULL ? R_NilValue : Rf_mkString($1);"
/* In a list, the vector counts as shared, so that a callback cannot change it in place. */
%typemap(in) const double* %{
  $1 = Rf_isNull($input) ? NULL : ($1_ltype)REAL_RO((++r_nprotect, CAR(PROTECT(Rf_list1(stable_vector($input))))));
%}
%typemap(in) const double* entries "$1 = ($1_ltype)REAL_RO(handle_borrow(handle1, stable_vector($input)));"
%typemap(in) const int32_t* "$1 = ($1_ltype)INTEGER_RO(handle_borrow(handle1, stable_vector($input)));"
%typemap(in) double* "$1 = REAL($input);"
%typemap(freearg) const char*, const double*, double* ""
%typemap(in) SEXP "$1 = $input;"
%typemap(out) SEXP "$result = $1;"

/* R has no single precision, and Matrix's indices have 32 bits. */
%ignore glmamp_design_set_dense_float;
%ignore glmamp_design_set_sparse;

/* A callback and its context are one R function, or a list of two. A single one lasts for a run or a call,
 * during which the caller holds it. */
%define %single_callback(TYPE, NAME, BRIDGE)
%typemap(in) (TYPE NAME, void* context) "$1 = Rf_isNull($input) ? NULL : BRIDGE; $2 = $input;"
%enddef
%single_callback(glmamp_progress_callback, progress, bridge_progress)
%single_callback(glmamp_value_callback, function, bridge_function)
%typemap(in, numinputs=0) (glmamp_interrupt_callback interrupt, void* context) "$1 = bridge_interrupt; $2 = NULL;"
%typemap(in) (glmamp_value_callback value, glmamp_prox_callback prox, void* context) %{
  $1 = Rf_isNull($input) ? NULL : bridge_value;
  $2 = Rf_isNull($input) ? NULL : bridge_prox;
  $3 = handle_borrow(handle1, $input);
%}
%typemap(in) (glmamp_product_callback multiply, glmamp_product_callback multiply_transposed, void* context)
  "$1 = bridge_multiply; $2 = bridge_multiply_transposed; $3 = handle_borrow(handle1, $input);"

%exception {
  $action
  bridge_resume();
}

/* A handle is an external pointer. Destroying it clears the pointer, and so does saving it. */
%define %handle(TYPE)
%wrapper %{
static void TYPE ## _finalize(SEXP pointer) {
  TYPE ## _destroy(R_ExternalPtrAddr(pointer));
  handle_clear(pointer);
}
%}
%typemap(in) TYPE* (SEXP handle) %{
  handle = $input;
  $1 = handle_address(handle);
  handle_share_loans(handle1, handle);
%}
%typemap(out) TYPE* { $result = handle_wrap($1, TYPE ## _finalize); }
%exception TYPE ## _destroy { TYPE ## _finalize(pointer); }
%typemap(in) TYPE* pointer "(void)$1;"
void TYPE ## _destroy(TYPE* pointer);
%ignore TYPE ## _destroy;
%enddef

%handle(glmamp_design)
%handle(glmamp_fit)
%handle(glmamp_evolution)
%handle(glmamp_robust_evolution)
%handle(glmamp_simulation)

/* Sets many options or reads many results in one call, in place of the setters and getters: see values.h. */
%define %by_name(T)
%ignore T##_set_number; %ignore T##_set_text; %ignore T##_set_vector; %ignore T##_unset;
%ignore T##_get_number; %ignore T##_get_text; %ignore T##_get_vector; %ignore T##_get_length;
%{
VALUES_ACCESSORS(T)
%}
%inline %{
static SEXP T##_set_options(T* handle, SEXP options) { return values_set(&T##_accessors, handle, options); }
static SEXP T##_get_results(T* handle, SEXP names, SEXP types) {
  return values_get(&T##_accessors, handle, names, types);
}
%}
%enddef

%by_name(glmamp_fit)
%by_name(glmamp_evolution)
%by_name(glmamp_robust_evolution)
%by_name(glmamp_simulation)

%rename(glmamp_without_nulls) values_without_nulls;
%rename(glmamp_from_integer64) values_from_integer64;
%rename(glmamp_blank_matrix) values_blank_matrix;
%rename(glmamp_numbered_names) values_numbered_names;
SEXP values_without_nulls(SEXP list);
SEXP values_from_integer64(SEXP vector);
SEXP values_blank_matrix(SEXP rows, SEXP columns);
SEXP values_numbered_names(SEXP intercept, SEXP columns);

/* This goes into R_init_glmamp, whose parameter is `dll`. */
%insert("sinitroutine") %{
values_register(dll);
%}

/* SWIG names its own variable "result", so a parameter of that name needs another. */
#define result result_name
