/* Java's low-level layer, CApi: a package-private class that takes handles and borrowed arrays as addresses. */
%{
#include "bridge.h"
%}

%include "enumsimple.swg"
%javaconst(1);

%pragma(java) jniclassclassmodifiers="final class"
%pragma(java) moduleclassmodifiers="final class"
%pragma(java) jniclasscode=%{
  static {
    NativeLibrary.load();
  }
%}

%define AS_JAVA(PATTERN, JNI, JAVA)
%typemap(jni) PATTERN "JNI"
%typemap(jtype) PATTERN "JAVA"
%typemap(jstype) PATTERN "JAVA"
%typemap(javain) PATTERN "$javainput"
%typemap(javaout) PATTERN { return $jnicall; }
%enddef

%define AS_ADDRESS(PATTERN)
AS_JAVA(PATTERN, jlong, long)
%typemap(in) PATTERN "$1 = ($1_ltype)(intptr_t)$input;"
%typemap(out) PATTERN "$result = (jlong)(intptr_t)$1;"
%typemap(freearg) PATTERN ""
%enddef

/* An array that is needed only during the call. */
%define AS_ARRAY(PATTERN, JAVA, KIND, RELEASE)
AS_JAVA(PATTERN, j##JAVA##Array, JAVA[])
%typemap(in) PATTERN %{
  if ($input && !($1 = ($1_ltype)(*jenv)->Get##KIND##ArrayElements(jenv, $input, NULL))) return $null;
%}
%typemap(freearg) PATTERN %{
  if ($1) (*jenv)->Release##KIND##ArrayElements(jenv, $input, (j##JAVA*)$1, RELEASE);
%}
%enddef

/* Callbacks and their context become one argument: a reference from Bridge.reference, or 0 to remove them. */
%define AS_CALLBACKS(PATTERN, CODE)
AS_JAVA(PATTERN, jlong, long)
%typemap(in) PATTERN { if ($input) CODE }
%enddef

%apply long long { int64_t };
AS_ADDRESS(SWIGTYPE*)
AS_ADDRESS(const double* entries)
AS_ADDRESS(const int64_t* starts)
AS_ADDRESS(const int64_t* indices)
AS_ARRAY(const double*, double, Double, JNI_ABORT)
AS_ARRAY(double*, double, Double, 0)
AS_ARRAY(int64_t*, long, Long, 0)

AS_CALLBACKS((glmamp_value_callback value, glmamp_prox_callback prox, void* context),
             { $1 = bridge_value; $2 = bridge_prox; $3 = (void*)(intptr_t)$input; })
AS_CALLBACKS((glmamp_product_callback multiply, glmamp_product_callback multiply_transposed, void* context),
             { $1 = bridge_multiply; $2 = bridge_multiply_transposed; $3 = (void*)(intptr_t)$input; })
AS_CALLBACKS((glmamp_value_callback function, void* context),
             { $1 = bridge_value; $2 = (void*)(intptr_t)$input; })
AS_CALLBACKS((glmamp_progress_callback progress, void* context),
             { $1 = bridge_progress; $2 = (void*)(intptr_t)$input; })
AS_CALLBACKS((glmamp_interrupt_callback interrupt, void* context),
             { $1 = bridge_interrupt; $2 = (void*)(intptr_t)$input; })
