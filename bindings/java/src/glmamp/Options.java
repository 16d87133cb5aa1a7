package glmamp;

/**
 * Sets options by the library's names, such as {@code "max_iterations"}. The subinterfaces have a typed method for
 * each.
 *
 * @param <S> the type that the setters return
 */
public interface Options<S> {
  /**
   * Sets a number, an integer, or a flag as 0 or 1.
   *
   * @param name the option
   * @param value its value
   * @return this
   */
  S set(String name, double value);

  /**
   * Sets a choice.
   *
   * @param name the option
   * @param value its value
   * @return this
   */
  S set(String name, String value);

  /**
   * Sets a vector, which is copied.
   *
   * @param name the option
   * @param values its value
   * @return this
   */
  S set(String name, double[] values);

  /**
   * Returns an option to its default.
   *
   * @param name the option
   * @return this
   */
  S unset(String name);
}
