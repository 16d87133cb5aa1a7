#include "values.h"

#include <R_ext/Altrep.h>
#include <stdio.h>
#include <string.h>

#include "glmamp.h"

static bool is_plain(const char* name, SEXP value) {
  if (Rf_isObject(value) || strcmp(name, "penalty") == 0) return false;
  return Rf_isNull(value) || Rf_isNumeric(value) || (Rf_isString(value) && XLENGTH(value) == 1);
}

static int set_plain(const Accessors* call, void* handle, const char* name, SEXP value) {
  if (Rf_isNull(value)) return call->unset(handle, name);
  if (Rf_isString(value)) return call->set_text(handle, name, Rf_translateCharUTF8(STRING_ELT(value, 0)));
  if (XLENGTH(value) == 1) return call->set_number(handle, name, Rf_asReal(value));
  const int status = call->set_vector(handle, name, REAL_RO(PROTECT(Rf_coerceVector(value, REALSXP))), XLENGTH(value));
  UNPROTECT(1);
  return status;
}

SEXP values_set(const Accessors* call, void* handle, SEXP options) {
  SEXP names = PROTECT(Rf_getAttrib(options, R_NamesSymbol));
  SEXP others = PROTECT(Rf_list1(R_NilValue));
  int status = GLMAMP_OK;
  for (R_xlen_t k = 0; k < Rf_xlength(names) && status == GLMAMP_OK; ++k) {
    const char* name = Rf_translateCharUTF8(STRING_ELT(names, k));
    if (is_plain(name, VECTOR_ELT(options, k))) {
      status = set_plain(call, handle, name, VECTOR_ELT(options, k));
    } else {
      Rf_listAppend(others, Rf_list1(Rf_ScalarString(STRING_ELT(names, k))));
    }
  }
  UNPROTECT(2);
  return status == GLMAMP_OK ? CDR(others) : Rf_ScalarInteger(status);
}

/* R keeps one copy of each ASCII string. An unknown name passes for a number, so that the library refuses it. */
static const char* type_of(SEXP name, SEXP types) {
  const SEXP* names = STRING_PTR_RO(Rf_getAttrib(types, R_NamesSymbol));
  for (R_xlen_t k = 0, count = XLENGTH(types); k < count; ++k) {
    if (names[k] == name) return CHAR(STRING_ELT(types, k));
  }
  return "number";
}

static int get_into(SEXP list, R_xlen_t k, const Accessors* call, void* handle, const char* name, const char* type) {
  if (strcmp(type, "text") == 0) {
    const char* text = call->get_text(handle, name);
    if (text == NULL) return GLMAMP_INVALID_STATE;
    SET_VECTOR_ELT(list, k, Rf_mkString(text));
    return GLMAMP_OK;
  }
  if (strcmp(type, "vector") != 0) {
    return call->get_number(handle, name, REAL(SET_VECTOR_ELT(list, k, Rf_allocVector(REALSXP, 1))));
  }
  int64_t length = 0;
  const int status = call->get_length(handle, name, &length);
  if (status != GLMAMP_OK) return status;
  return call->get_vector(handle, name, REAL(SET_VECTOR_ELT(list, k, Rf_allocVector(REALSXP, length))), length);
}

SEXP values_get(const Accessors* call, void* handle, SEXP names, SEXP types) {
  SEXP results = PROTECT(Rf_allocVector(VECSXP, XLENGTH(names)));
  Rf_setAttrib(results, R_NamesSymbol, names);
  int status = GLMAMP_OK;
  for (R_xlen_t k = 0; k < XLENGTH(names) && status == GLMAMP_OK; ++k) {
    SEXP name = STRING_ELT(names, k);
    status = get_into(results, k, call, handle, Rf_translateCharUTF8(name), type_of(name, types));
  }
  UNPROTECT(1);
  return status == GLMAMP_OK ? results : Rf_ScalarInteger(status);
}

SEXP values_without_nulls(SEXP list) {
  R_xlen_t count = 0;
  for (R_xlen_t k = 0; k < XLENGTH(list); ++k) count += !Rf_isNull(VECTOR_ELT(list, k));
  SEXP names = PROTECT(Rf_getAttrib(list, R_NamesSymbol));
  SEXP kept = PROTECT(Rf_allocVector(VECSXP, count));
  SEXP kept_names = PROTECT(Rf_allocVector(STRSXP, count));
  for (R_xlen_t k = 0, to = 0; to < count; ++k) {
    if (Rf_isNull(VECTOR_ELT(list, k))) continue;
    if (!Rf_isNull(names)) SET_STRING_ELT(kept_names, to, STRING_ELT(names, k));
    SET_VECTOR_ELT(kept, to++, VECTOR_ELT(list, k));
  }
  Rf_setAttrib(kept, R_NamesSymbol, kept_names);
  UNPROTECT(3);
  return kept;
}

SEXP values_from_integer64(SEXP vector) {
  SEXP numbers = PROTECT(Rf_allocVector(REALSXP, XLENGTH(vector)));
  const double* bits = REAL_RO(vector);
  double* values = REAL(numbers);
  bool rounded = false;
  for (R_xlen_t k = 0, count = XLENGTH(vector); k < count; ++k) {
    int64_t integer;
    memcpy(&integer, bits + k, sizeof integer);
    values[k] = integer == INT64_MIN ? NA_REAL : (double)integer;
    rounded |= integer != INT64_MIN && (values[k] == 0x1p63 || (int64_t)values[k] != integer);
  }
  if (rounded) Rf_warningcall(R_NilValue, "integer64 values beyond 2^53 were rounded to doubles");
  UNPROTECT(1);
  return numbers;
}

SEXP values_blank_matrix(SEXP rows, SEXP columns) {
  return Rf_allocMatrix(REALSXP, Rf_asInteger(rows), Rf_asInteger(columns));
}

/* Numbered names are an ALTREP vector. Its data2 holds the strings, blank until they are made. Its data1 is whether the
 * first is the intercept's, or NULL once all are made. */
static R_xlen_t names_length(SEXP names) { return XLENGTH(R_altrep_data2(names)); }

static SEXP names_element(SEXP names, R_xlen_t k) {
  SEXP strings = R_altrep_data2(names);
  if (STRING_ELT(strings, k) == R_BlankString && !Rf_isNull(R_altrep_data1(names))) {
    const long column = k + 1 - Rf_asLogical(R_altrep_data1(names));
    char name[24] = "(Intercept)";
    if (column > 0) snprintf(name, sizeof name, "x%ld", column);
    SET_STRING_ELT(strings, k, Rf_mkChar(name));
  }
  return STRING_ELT(strings, k);
}

static void* names_data(SEXP names, Rboolean writable) {
  (void)writable;
  if (!Rf_isNull(R_altrep_data1(names))) {
    for (R_xlen_t k = 0; k < names_length(names); ++k) names_element(names, k);
    R_set_altrep_data1(names, R_NilValue);
  }
  return (void*)STRING_PTR_RO(R_altrep_data2(names));
}

static void names_set(SEXP names, R_xlen_t k, SEXP string) {
  PROTECT(string);
  names_data(names, TRUE);
  SET_STRING_ELT(R_altrep_data2(names), k, string);
  UNPROTECT(1);
}

static R_altrep_class_t numbered;

void values_register(DllInfo* library) {
  numbered = R_make_altstring_class("numbered_names", "glmamp", library);
  R_set_altrep_Length_method(numbered, names_length);
  R_set_altvec_Dataptr_method(numbered, names_data);
  R_set_altstring_Elt_method(numbered, names_element);
  R_set_altstring_Set_elt_method(numbered, names_set);
}

SEXP values_numbered_names(SEXP intercept, SEXP columns) {
  SEXP strings = PROTECT(Rf_allocVector(STRSXP, Rf_asLogical(intercept) + (R_xlen_t)Rf_asReal(columns)));
  SEXP names = R_new_altrep(numbered, intercept, strings);
  UNPROTECT(1);
  return names;
}
