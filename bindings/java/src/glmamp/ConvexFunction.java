package glmamp;

/**
 * A loss or a penalty of your own, convex in its point. The label is the response for a loss, and the column's index
 * (from 0) for a penalty. It is called on the thread that runs the fit, and what it throws reaches the caller.
 */
public interface ConvexFunction {
  /**
   * A value of the proximal map.
   *
   * @param minimizer the x that minimises f(label, x) + (x - point)^2 / (2 step)
   * @param slope its derivative in the point, in [0, 1]; either one-sided derivative at a kink
   */
  record Prox(double minimizer, double slope) {}

  /**
   * {@return f(label, point), which may be infinite outside the domain}
   *
   * @param label the response or the column
   * @param point the linear predictor or the coefficient
   */
  double value(double label, double point);

  /**
   * {@return the proximal map and its slope}
   *
   * @param label the response or the column
   * @param point where to evaluate the map
   * @param step a positive step
   */
  Prox prox(double label, double point, double step);
}
