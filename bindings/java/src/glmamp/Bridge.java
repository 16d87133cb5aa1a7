package glmamp;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The native methods of bridge.c. */
final class Bridge {
  static {
    NativeLibrary.load();
  }

  private Bridge() {}

  /** Returns uninitialised memory, or 0 when there is none. */
  static native long allocate(long bytes);

  static native void free(long address);

  static native ByteBuffer view(long address, int bytes);

  /** Returns the address of a direct buffer's first element. */
  static native long address(Buffer buffer);

  /** Returns a weak reference, so that a callback which refers to its own handle does not keep it alive. */
  static native long reference(Object target);

  static native void release(long reference);
}
