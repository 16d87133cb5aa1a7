package glmamp;

/**
 * A computation that failed on valid input. Bad input gives an {@link IllegalArgumentException} instead, and a call
 * out of order an {@link IllegalStateException}. All three carry the library's message.
 */
public class GlmampException extends RuntimeException {
  private static final long serialVersionUID = 1;

  GlmampException(String message) {
    super(message);
  }
}
