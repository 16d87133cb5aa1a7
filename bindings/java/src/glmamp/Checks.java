package glmamp;

import java.util.function.Supplier;

/** Turns the library's statuses into exceptions, and checks the lengths that C cannot see. */
final class Checks {
  private Checks() {}

  static void status(int status, Supplier<String> message) {
    switch (status) {
      case CApi.GLMAMP_OK -> {}
      case CApi.GLMAMP_INVALID_ARGUMENT -> throw new IllegalArgumentException(message.get());
      case CApi.GLMAMP_INVALID_STATE -> throw new IllegalStateException(message.get());
      default -> throw new GlmampException(message.get());
    }
  }

  static void length(String name, long length, long expected) {
    if (length != expected) {
      throw new IllegalArgumentException(name + " has length " + length + ", but must have length " + expected);
    }
  }

  /** The library takes integers as doubles, and two seeds must not become one on the way. */
  static double exact(String name, long value) {
    if (value > 1L << 53) throw new IllegalArgumentException(name + " is " + value + ", but must be at most 2^53");
    return value;
  }

  static int arrayLength(String name, long length) {
    if (length > Integer.MAX_VALUE) throw new GlmampException(name + " has length " + length + ": too long for Java");
    return (int) length;
  }
}
