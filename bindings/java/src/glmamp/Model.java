package glmamp;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A fitted model as plain, immutable data. Its serialized form opens in every later release. */
public final class Model implements Serializable {
  // This stays 1. A change to the fields raises FORMAT_VERSION, and readResolve upgrades the earlier ones.
  private static final long serialVersionUID = 1;
  private static final int FORMAT_VERSION = 2;
  private static final int BATCH_NUMBERS = 1 << 22;

  /** The version of these fields. */
  private final int formatVersion;
  /** The library's name of the loss, which decides the response scale. */
  private final String loss;
  /** The intercept. */
  private final double intercept;
  /** The coefficients. */
  private final double[] coefficients;
  /** The library's result {@code null_direction}. */
  private final double[] nullDirection;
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
  /** The most threads for a prediction. */
  private final int threads;

  Model(String loss, double intercept, double[] coefficients, double[] nullDirection, double[] classes,
      boolean needsOffset, double scale, double objective, Outcome outcome, int threads) {
    this.formatVersion = FORMAT_VERSION;
    this.loss = loss;
    this.intercept = intercept;
    this.coefficients = coefficients;
    this.nullDirection = nullDirection;
    this.classes = classes;
    this.needsOffset = needsOffset;
    this.scale = scale;
    this.objective = objective;
    this.outcome = outcome;
    this.threads = threads;
  }

  /** {@return the intercept; 0 without one} */
  public double intercept() {
    return intercept;
  }

  /** {@return a copy of the p coefficients, on the scale of the columns as given} */
  public double[] coefficients() {
    return coefficients.clone();
  }

  /**
   * {@return the columns, from 0, whose coefficients the data do not determine; -1 stands for the intercept} Collinear
   * columns without a penalty have many equally good fits. A prediction that differs among them is NaN.
   */
  public int[] undetermined() {
    return IntStream.range(0, nullDirection.length).filter(k -> nullDirection[k] != 0).map(k -> k - 1).toArray();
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

  /** {@return the most threads that a prediction uses, which is at first the fit's; 0 is one for each core} */
  public int threads() {
    return threads;
  }

  /**
   * {@return an equal model whose predictions use other {@link #threads}}
   *
   * @param threads the most threads, or 0 for one for each core
   */
  public Model withThreads(int threads) {
    if (threads < 0) throw new IllegalArgumentException("threads is " + threads + ", but must be at least 0");
    return with(nullDirection, threads);
  }

  private Model with(double[] direction, int most) {
    return new Model(loss, intercept, coefficients, direction, classes, needsOffset, scale, objective, outcome, most);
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
   * {@return a prediction for each row; NaN where it is {@linkplain #undetermined undetermined}}
   *
   * @param x the new rows
   * @param on the scale of the predictions
   * @param offset one for each row, which a model that was fitted with an offset needs; otherwise it may be null
   */
  public double[] predict(Design x, Scale on, double[] offset) {
    checkOffset(offset, x);
    return withhold(product(x, intercept, coefficients, on, offset), departures(x));
  }

  /** Returns how far each row moves along the null direction; nothing if there is none. */
  private double[] departures(Design x) {
    if (nullDirection.length == 0) return nullDirection;
    return product(x, nullDirection[0], Arrays.copyOfRange(nullDirection, 1, nullDirection.length), Scale.LINK, null);
  }

  private static double[] withhold(double[] predictions, double[] departures) {
    for (int i = 0; i < departures.length; i++) {
      if (Math.abs(departures[i]) > 1) predictions[i] = Double.NaN;
    }
    return predictions;
  }

  private void checkOffset(double[] offset, Design x) {
    if (offset != null) {
      Checks.length("offset", offset.length, x.rows());
    } else if (needsOffset) {
      throw new IllegalArgumentException("the model was fitted with an offset, and needs one to predict");
    }
  }

  private double[] product(Design x, double constant, double[] slopes, Scale on, double[] offset) {
    double[] column = x.multiplyInPlace(slopes, new Threads(threads));
    if (column != null) {
      return product(Design.dense(x.rows(), 1, Layout.COLUMN_MAJOR, column), constant, new double[] {1}, on, offset);
    }
    double[] predictions = new double[x.rows()];
    try (Scope scope = new Scope()) {
      long design = x.open(scope, new Threads(threads));
      Design.check(design, CApi.glmamp_design_predict(
          design, loss, constant, slopes, slopes.length, offset, on.ordinal(), predictions, x.rows()));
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
      long design = x.open(scope, new Threads(first.threads));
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
    Map<double[], double[]> departures = new IdentityHashMap<>(); // the points of a path share their directions
    for (int k = 0; k < predictions.length; k++) {
      Model model = models.get(k);
      withhold(predictions[k], departures.computeIfAbsent(model.nullDirection, direction -> model.departures(x)));
    }
    return predictions;
  }

  /**
   * {@return for each row, the likelier of the two {@link #classes}; NaN where that is undetermined}
   *
   * @param x an array for each row
   */
  public double[] classify(double[][] x) {
    return x.length == 0 ? new double[0] : classify(Design.ofRows(x), null);
  }

  /**
   * {@return for each row, the likelier of the two {@link #classes}; NaN where that is undetermined}
   *
   * @param x the new rows
   * @param offset as in {@link #predict(Design, Scale, double[])}
   */
  public double[] classify(Design x, double[] offset) {
    if (classes.length == 0) throw new IllegalStateException("the model is not a classifier");
    return Arrays.stream(predict(x, Scale.LINK, offset))
        .map(link -> Double.isNaN(link) ? link : classes[link > 0 ? 1 : 0])
        .toArray();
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
    return new Object[] {loss, intercept, coefficients, nullDirection, classes, needsOffset, scale, objective, outcome};
  }

  /**
   * Refuses what a later release wrote.
   *
   * @param in the stream
   * @throws IOException if the model is too new
   * @throws ClassNotFoundException if the stream is not of a model
   */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (formatVersion > FORMAT_VERSION) {
      throw new InvalidObjectException(
          "the model has format version " + formatVersion + ", and needs a later release of glmamp");
    }
  }

  /**
   * {@return the model in the present format} Format 1 had no null direction, and used every core.
   *
   * @throws InvalidObjectException if the model is incomplete
   */
  private Object readResolve() throws InvalidObjectException {
    Model model = formatVersion == 1 ? with(new double[0], 0) : this;
    if (Arrays.asList(model.fields()).contains(null)) throw new InvalidObjectException("the model is incomplete");
    return model;
  }
}
