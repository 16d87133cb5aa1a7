/* What SWIG cannot generate: the callbacks, and the native methods of Bridge.java.
 *
 * An exception from a callback stays pending. The callback reports a failure, the library returns, and the virtual
 * machine then throws the exception to the caller. */
#include "bridge.h"

#include <jni.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { most_arguments = 5, huge_page = 2 << 20 };

static JavaVM* machine;

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* loader, void* reserved) {
  (void)reserved;
  machine = loader;
  return JNI_VERSION_1_8;
}

/* An argument that Java receives as a double[]: a copy of `input`, or an array that is then copied to `output`. */
typedef struct {
  int64_t length;
  const double* input;
  double* output;
} Array;

/* Calls a method that returns whether to go on. Its first `count` arguments are made from `arrays`. */
static jboolean invoke(JNIEnv* env, jobject target, const char* name, const char* signature, jvalue* arguments,
                       const Array* arrays, int count) {
  for (int k = 0; k < count; ++k) {
    if (arrays[k].length > INT32_MAX) return JNI_FALSE;
    arguments[k].l = (*env)->NewDoubleArray(env, (jsize)arrays[k].length);
    if (arguments[k].l == nullptr) return JNI_FALSE;
    if (arrays[k].input) (*env)->SetDoubleArrayRegion(env, arguments[k].l, 0, (jsize)arrays[k].length, arrays[k].input);
  }
  jmethodID method = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, target), name, signature);
  if (method == nullptr) return JNI_FALSE;
  const jboolean go_on = (*env)->CallBooleanMethodA(env, target, method, arguments);
  if ((*env)->ExceptionCheck(env)) return JNI_FALSE;
  for (int k = 0; k < count; ++k) {
    if (arrays[k].output == nullptr) continue;
    (*env)->GetDoubleArrayRegion(env, arguments[k].l, 0, (jsize)arrays[k].length, arrays[k].output);
  }
  return go_on;
}

static int call_back(void* context, const char* name, const char* signature, jvalue* arguments, const Array* arrays,
                     int count) {
  JNIEnv* env = nullptr;
  if ((*machine)->GetEnv(machine, (void**)&env, JNI_VERSION_1_8) != JNI_OK) return 1;
  if ((*env)->ExceptionCheck(env) || (*env)->PushLocalFrame(env, most_arguments + 2) != JNI_OK) return 1;
  jobject target = (*env)->NewLocalRef(env, context);
  const int go_on = target != nullptr && invoke(env, target, name, signature, arguments, arrays, count);
  (*env)->PopLocalFrame(env, nullptr);
  return !go_on;
}

static int call_with_arrays(void* context, const char* name, const char* signature, const Array* arrays, int count) {
  jvalue arguments[most_arguments];
  return call_back(context, name, signature, arguments, arrays, count);
}

int bridge_value(void* context, int64_t count, const double* label, const double* point, double* value) {
  const Array arrays[] = {{count, label, nullptr}, {count, point, nullptr}, {count, nullptr, value}};
  return call_with_arrays(context, "value", "([D[D[D)Z", arrays, 3);
}

int bridge_prox(void* context, int64_t count, const double* label, const double* point, const double* step,
                double* prox, double* slope) {
  const Array arrays[] = {{count, label, nullptr},
                          {count, point, nullptr},
                          {count, step, nullptr},
                          {count, nullptr, prox},
                          {count, nullptr, slope}};
  return call_with_arrays(context, "prox", "([D[D[D[D[D)Z", arrays, 5);
}

int bridge_multiply(void* context, int64_t input_length, const double* input, int64_t output_length, double* output) {
  const Array arrays[] = {{input_length, input, nullptr}, {output_length, nullptr, output}};
  return call_with_arrays(context, "multiply", "([D[D)Z", arrays, 2);
}

int bridge_multiply_transposed(void* context, int64_t input_length, const double* input, int64_t output_length,
                               double* output) {
  const Array arrays[] = {{input_length, input, nullptr}, {output_length, nullptr, output}};
  return call_with_arrays(context, "multiplyTransposed", "([D[D)Z", arrays, 2);
}

int bridge_progress(void* context, int64_t iteration, double objective, double certificate) {
  jvalue arguments[] = {{.j = iteration}, {.d = objective}, {.d = certificate}};
  return call_back(context, "progress", "(JDD)Z", arguments, nullptr, 0);
}

int bridge_interrupt(void* context) { return call_with_arrays(context, "poll", "()Z", nullptr, 0); }

#define BRIDGE_METHOD(type, name, ...)                                                  \
  JNIEXPORT type JNICALL Java_glmamp_Bridge_##name(__attribute__((unused)) JNIEnv* env, \
                                                   __attribute__((unused)) jclass owner, __VA_ARGS__)

static void* as_pointer(jlong address) { return (void*)(intptr_t)address; }  // NOLINT(performance-no-int-to-ptr)

BRIDGE_METHOD(jlong, allocate, jlong bytes) {
  /* A copy into fresh memory spends most of its time on page faults, unless the pages are huge. */
  const size_t alignment = bytes >= huge_page ? huge_page : 64;
  const size_t size = ((size_t)bytes / alignment + 1) * alignment;
  void* memory = aligned_alloc(alignment, size);
  if (memory != nullptr && alignment == huge_page) madvise(memory, size, MADV_HUGEPAGE);
  return (intptr_t)memory;
}

BRIDGE_METHOD(void, free, jlong address) { free(as_pointer(address)); }

BRIDGE_METHOD(jobject, view, jlong address, jint bytes) {
  return (*env)->NewDirectByteBuffer(env, as_pointer(address), bytes);
}

BRIDGE_METHOD(jlong, address, jobject buffer) { return (intptr_t)(*env)->GetDirectBufferAddress(env, buffer); }

BRIDGE_METHOD(jlong, reference, jobject target) { return (intptr_t)(*env)->NewWeakGlobalRef(env, target); }

BRIDGE_METHOD(void, release, jlong reference) { (*env)->DeleteWeakGlobalRef(env, as_pointer(reference)); }
