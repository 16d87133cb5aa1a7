package glmamp;

/**
 * Reads results by the library's names, such as {@code "linear_predictor"}. The subinterfaces have a typed method for
 * each.
 */
public interface Results {
  /**
   * {@return a number, an integer, or a flag as 0 or 1}
   *
   * @param name the result
   */
  double number(String name);

  /**
   * {@return a text}
   *
   * @param name the result
   */
  String text(String name);

  /**
   * {@return a new copy of a vector}
   *
   * @param name the result
   */
  double[] vector(String name);
}
