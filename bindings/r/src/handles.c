#include "handles.h"

#include <R_ext/Altrep.h>
#include <string.h>

/* The loans follow the head of a pairlist. It is the value of a weak reference, which saveRDS does not follow. */
static SEXP loans_of(SEXP handle) { return R_WeakRefValue(R_ExternalPtrProtected(handle)); }

SEXP handle_wrap(void* address, R_CFinalizer_t finalize) {
  if (address == nullptr) Rf_error("out of memory");
  SEXP handle = PROTECT(R_MakeExternalPtr(address, R_NilValue, R_NilValue));
  SEXP loans = PROTECT(Rf_list1(R_NilValue));
  R_SetExternalPtrProtected(handle, R_MakeWeakRefC(handle, loans, finalize, TRUE));
  UNPROTECT(2);
  return handle;
}

void* handle_address(SEXP handle) {
  void* address = TYPEOF(handle) == EXTPTRSXP ? R_ExternalPtrAddr(handle) : nullptr;
  if (address == nullptr) Rf_error("this solver no longer exists: a solver cannot be saved, but a fit can");
  return address;
}

void handle_clear(SEXP handle) {
  /* A handle that was saved has no address, and one that is being collected has lost its loans already. */
  if (R_ExternalPtrAddr(handle) != nullptr && !Rf_isNull(loans_of(handle))) SETCDR(loans_of(handle), R_NilValue);
  R_ClearExternalPtr(handle);
}

SEXP handle_borrow(SEXP handle, SEXP value) {
  SEXP loans = loans_of(handle);
  SETCDR(loans, Rf_cons(value, CDR(loans)));
  return value;
}

void handle_share_loans(SEXP handle, SEXP other) {
  if (other != handle) handle_borrow(handle, CDR(loans_of(other)));
}

/* The ordinary vector within `inner` that has the memory of `vector`, or NULL. */
static SEXP owner_within(SEXP inner, SEXP vector) {
  if (TYPEOF(inner) != TYPEOF(vector)) return R_NilValue;
  if (!ALTREP(inner)) return DATAPTR_RO(inner) == DATAPTR_OR_NULL(vector) ? inner : R_NilValue;
  SEXP owner = owner_within(R_altrep_data1(inner), vector);
  return Rf_isNull(owner) ? owner_within(R_altrep_data2(inner), vector) : owner;
}

SEXP stable_vector(SEXP vector) {
  if (!ALTREP(vector)) return vector;
  SEXP owner = owner_within(vector, vector);
  if (!Rf_isNull(owner)) return owner;
  const R_xlen_t length = XLENGTH(vector);
  SEXP copy = PROTECT(Rf_allocVector(TYPEOF(vector), length));
  if (Rf_isReal(vector)) {
    memcpy(REAL(copy), REAL_RO(vector), length * sizeof(double));
  } else {
    memcpy(INTEGER(copy), INTEGER_RO(vector), length * sizeof(int));
  }
  UNPROTECT(1);
  return copy;
}
