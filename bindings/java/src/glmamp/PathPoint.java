package glmamp;

import java.io.Serializable;
import java.util.List;

/**
 * One penalty of a path, with its risk and its model.
 *
 * @param lambda the penalty in glmnet's spelling
 * @param l1 the lasso penalty
 * @param l2 the ridge penalty
 * @param loo the mean loss on held-out rows; NaN without validation
 * @param looSe its standard error
 * @param misclassification the share of held-out rows that a classifier gets wrong; otherwise NaN
 * @param model the model
 * @serial exclude
 */
public record PathPoint(
    double lambda, double l1, double l2, double loo, double looSe, double misclassification, Model model)
    implements Serializable {
  /**
   * {@return the same point, whose model predicts on other threads}
   *
   * @param threads as in {@link Model#withThreads}
   */
  public PathPoint withThreads(int threads) {
    return new PathPoint(lambda, l1, l2, loo, looSe, misclassification, model.withThreads(threads));
  }

  /**
   * {@return for each point, a prediction for each row, on the {@linkplain Scale#RESPONSE response scale}}
   *
   * @param path any points of one path
   * @param x an array for each row
   */
  public static double[][] predict(List<PathPoint> path, double[][] x) {
    return x.length == 0 ? new double[path.size()][0] : predict(path, Design.ofRows(x), Scale.RESPONSE, null);
  }

  /**
   * {@return for each point, a prediction for each row} The points share their passes over the matrix, on the
   * first model's {@link Model#threads}.
   *
   * @param path any points of one path
   * @param x the new rows
   * @param on the scale of the predictions
   * @param offset as in {@link Model#predict(Design, Scale, double[])}
   */
  public static double[][] predict(List<PathPoint> path, Design x, Scale on, double[] offset) {
    return Model.predictMany(path.stream().map(PathPoint::model).toList(), x, on, offset);
  }
}
