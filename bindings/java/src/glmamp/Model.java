package glmamp;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;

/** A fitted model as plain, immutable data. Its serialized form opens in every later release. */
public final class Model implements Serializable {
  // This stays 1. A change to the fields raises FORMAT_VERSION, and readObject goes on reading the earlier ones.
  private static final long serialVersionUID = 1;
  private static final int FORMAT_VERSION = 1;
  private static final int BATCH_NUMBERS = 1 << 22;

  /** The version of these fields. */
  private final int formatVersion;
  /** The library's name of the loss, which decides the response scale. */
  private final String loss;
  /** The intercept. */
  private final double intercept;
  /** The coefficients. */
  private final double[] coefficients;
  /** The negative and the positive label, or nothing. */
  private final double[] classes;
  /** Whether the fit had an offset. */
  private final boolean needsOffset;
  /** The scale of the residuals, or NaN. */
  private final double scale;
  /** The objective. */
  private final double objective;
  /** How the fit ended. */
  private final Outcome outcome;

  Model(String loss, double intercept, double[] coefficients, double[] classes, boolean needsOffset, double scale,
      double objective, Outcome outcome) {
    this.formatVersion = FORMAT_VERSION;
    this.loss = loss;
    this.intercept = intercept;
    this.coefficients = coefficients;
    this.classes = classes;
    this.needsOffset = needsOffset;
    this.scale = scale;
    this.objective = objective;
    this.outcome = outcome;
  }

  /** {@return the intercept; 0 without one} */
  public double intercept() {
    return intercept;
  }

  /** {@return a copy of the p coefficients, on the scale of the columns as given} */
  public double[] coefficients() {
    return coefficients.clone();
  }

  /** {@return the negative and the positive label of a classifier; otherwise empty} */
  public double[] classes() {
    return classes.clone();
  }

  /** {@return the scale of Huber or log-cosh, given or estimated; NaN for other losses} */
  public double scale() {
    return scale;
  }

  /** {@return the objective at the coefficients} */
  public double objective() {
    return objective;
  }

  /** {@return how the fit ended} */
  public Outcome outcome() {
    return outcome;
  }

  /**
   * {@return a prediction for each row, on the {@linkplain Scale#RESPONSE response scale}}
   *
   * @param x an array for each row
   */
  public double[] predict(double[][] x) {
    return x.length == 0 ? new double[0] : predict(Design.ofRows(x));
  }

  /**
   * {@return a prediction for each row, on the {@linkplain Scale#RESPONSE response scale}}
   *
   * @param x the new rows
   */
  public double[] predict(Design x) {
    return predict(x, Scale.RESPONSE, null);
  }

  /**
   * {@return a prediction for each row}
   *
   * @param x the new rows
   * @param on the scale of the predictions
   * @param offset one for each row, which a model that was fitted with an offset needs; otherwise it may be null
   */
  public double[] predict(Design x, Scale on, double[] offset) {
    checkOffset(offset, x);
    double[] product = x.multiplyInPlace(coefficients);
    if (product == null) return predict(x, coefficients, on, offset);
    return predict(Design.dense(x.rows(), 1, Layout.COLUMN_MAJOR, product), new double[] {1}, on, offset);
  }

  private void checkOffset(double[] offset, Design x) {
    if (offset != null) {
      Checks.length("offset", offset.length, x.rows());
    } else if (needsOffset) {
      throw new IllegalArgumentException("the model was fitted with an offset, and needs one to predict");
    }
  }

  private double[] predict(Design x, double[] slopes, Scale on, double[] offset) {
    double[] predictions = new double[x.rows()];
    try (Scope scope = new Scope()) {
      long design = x.open(scope, true);
      Design.check(design, CApi.glmamp_design_predict(
          design, loss, intercept, slopes, slopes.length, offset, on.ordinal(), predictions, x.rows()));
    }
    return predictions;
  }

  /** Returns each model's predictions. They go to the library in batches, so that the flat arrays stay small. */
  static double[][] predictMany(List<Model> models, Design x, Scale on, double[] offset) {
    double[][] predictions = new double[models.size()][];
    if (models.isEmpty()) return predictions;
    Model first = models.get(0);
    int columns = first.coefficients.length;
    int rows = x.rows();
    for (Model model : models) {
      model.checkOffset(offset, x);
      if (!model.loss.equals(first.loss) || model.coefficients.length != columns) {
        throw new IllegalArgumentException("the points differ in their loss or their number of coefficients");
      }
    }
    int batch = Math.max(1, BATCH_NUMBERS / Math.max(rows, columns));
    try (Scope scope = new Scope()) {
      long design = x.open(scope, true);
      for (int begin = 0; begin < predictions.length; begin += batch) {
        List<Model> some = models.subList(begin, Math.min(begin + batch, predictions.length));
        double[] intercepts = some.stream().mapToDouble(Model::intercept).toArray();
        DoubleBuffer slopes = DoubleBuffer.allocate(columns * some.size());
        some.forEach(model -> slopes.put(model.coefficients));
        double[] flat = new double[rows * some.size()];
        Design.check(design, CApi.glmamp_design_predict_many(
            design, first.loss, intercepts, some.size(), slopes.array(), columns, offset, on.ordinal(), flat, rows));
        for (int k = 0; k < some.size(); k++) {
          predictions[begin + k] = Arrays.copyOfRange(flat, k * rows, (k + 1) * rows);
        }
      }
    }
    return predictions;
  }

  /**
   * {@return for each row, the likelier of the two {@link #classes}}
   *
   * @param x an array for each row
   */
  public double[] classify(double[][] x) {
    return x.length == 0 ? new double[0] : classify(Design.ofRows(x), null);
  }

  /**
   * {@return for each row, the likelier of the two {@link #classes}}
   *
   * @param x the new rows
   * @param offset as in {@link #predict(Design, Scale, double[])}
   */
  public double[] classify(Design x, double[] offset) {
    if (classes.length == 0) throw new IllegalStateException("the model is not a classifier");
    return Arrays.stream(predict(x, Scale.LINK, offset)).map(link -> classes[link > 0 ? 1 : 0]).toArray();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Model model && Arrays.deepEquals(fields(), model.fields());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(fields());
  }

  @Override
  public String toString() {
    long nonzero = Arrays.stream(coefficients).filter(value -> value != 0).count();
    return "Model" + List.of(nonzero + " of " + coefficients.length + " coefficients non-zero", outcome);
  }

  private Object[] fields() {
    return new Object[] {loss, intercept, coefficients, classes, needsOffset, scale, objective, outcome};
  }

  /**
   * Refuses what a later release wrote.
   *
   * @param in the stream
   * @throws IOException if the model is incomplete or too new
   * @throws ClassNotFoundException if the stream is not of a model
   */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (formatVersion > FORMAT_VERSION) {
      throw new InvalidObjectException(
          "the model has format version " + formatVersion + ", and needs a later release of glmamp");
    }
    if (Arrays.asList(fields()).contains(null)) throw new InvalidObjectException("the model is incomplete");
  }
}
