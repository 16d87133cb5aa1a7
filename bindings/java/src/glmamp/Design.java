package glmamp;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A view of an n x p matrix. It holds no native resources, and may be shared between fits and threads.
 *
 * <p>The library reads a direct buffer in the native byte order in place, so that buffer must not change while a fit
 * of it is open. If its arena is closed, the fit's next call throws {@link IllegalStateException}. Any other buffer,
 * and any array, is copied when a fit is created or a prediction made, since the collector may move it; only
 * predictions read arrays of rows in place. Of a buffer, the part between its position and its limit is used.
 */
public final class Design {
  /** Points a native design at the matrix, and returns the status. */
  private interface Setter {
    int set(long design, NativeArrays arrays);
  }

  private static final int PARALLEL_TERMS = 100_000;

  private final int rows;
  private final int columns;
  private final Setter setter;
  private final double[][] rowArrays; // null unless the matrix is held that way

  private Design(int rows, int columns, Setter setter) {
    this(rows, columns, setter, null);
  }

  private Design(int rows, int columns, Setter setter, double[][] rowArrays) {
    if (rows < 1 || columns < 0) {
      throw new IllegalArgumentException("the design is " + rows + " x " + columns + ", but must be at least 1 x 0");
    }
    this.rows = rows;
    this.columns = columns;
    this.setter = setter;
    this.rowArrays = rowArrays;
  }

  /**
   * {@return a matrix without columns, for a model that has only an intercept}
   *
   * @param rows n
   */
  public static Design interceptOnly(int rows) {
    return dense(rows, 0, Layout.COLUMN_MAJOR, new double[0]);
  }

  /**
   * {@return a dense matrix}
   *
   * @param rows an array for each row
   */
  public static Design ofRows(double[][] rows) {
    double[][] own = rows.clone();
    return copied(own.length, lengthOf(own, "row"), arrays -> arrays.ofRows(own), own);
  }

  /**
   * {@return a dense matrix}
   *
   * @param columns an array for each column
   */
  public static Design ofColumns(double[][] columns) {
    double[][] own = columns.clone();
    return copied(lengthOf(own, "column"), own.length, arrays -> arrays.ofColumns(own), null);
  }

  /** Returns the arrays' common length. */
  private static int lengthOf(double[][] lines, String noun) {
    int length = lines.length == 0 || lines[0] == null ? 0 : lines[0].length;
    for (int k = 0; k < lines.length; k++) {
      if (lines[k] == null) throw new NullPointerException(noun + " x[" + k + "] is null");
      if (lines[k].length != length) Checks.length(noun + " x[" + k + "]", lines[k].length, length);
    }
    return length;
  }

  private static Design copied(int rows, int columns, ToLongFunction<NativeArrays> copy, double[][] rowArrays) {
    return new Design(rows, columns, (design, arrays) ->
        CApi.glmamp_design_set_dense(design, rows, columns, CApi.GLMAMP_COLUMN_MAJOR, copy.applyAsLong(arrays), 0),
        rowArrays);
  }

  /**
   * {@return a dense matrix}
   *
   * @param rows n
   * @param columns p
   * @param layout the order of the entries
   * @param entries n p numbers
   */
  public static Design dense(int rows, int columns, Layout layout, double[] entries) {
    return dense(rows, columns, layout, DoubleBuffer.wrap(entries));
  }

  /**
   * {@return a dense matrix that stays in single precision}
   *
   * @param rows n
   * @param columns p
   * @param layout the order of the entries
   * @param entries n p numbers
   */
  public static Design dense(int rows, int columns, Layout layout, float[] entries) {
    return dense(rows, columns, layout, FloatBuffer.wrap(entries));
  }

  /**
   * {@return a dense matrix}
   *
   * @param rows n
   * @param columns p
   * @param layout the order of the entries
   * @param entries a {@link DoubleBuffer} or a {@link FloatBuffer} with n p numbers remaining
   */
  public static Design dense(int rows, int columns, Layout layout, Buffer entries) {
    Checks.length("entries", entries.remaining(), (long) rows * columns);
    return dense(rows, columns, layout, entries, layout == Layout.ROW_MAJOR ? columns : rows);
  }

  /**
   * {@return a dense matrix with padding, such as a block of a larger one}
   *
   * @param rows n
   * @param columns p
   * @param layout the order of the entries
   * @param entries a {@link DoubleBuffer} or a {@link FloatBuffer}
   * @param stride the distance between the starts of consecutive rows (row-major) or columns
   */
  public static Design dense(int rows, int columns, Layout layout, Buffer entries, int stride) {
    int order = layout.ordinal();
    int length = layout == Layout.ROW_MAJOR ? columns : rows;
    long needed = ((layout == Layout.ROW_MAJOR ? rows : columns) - 1L) * stride + length;
    if (stride < length) throw new IllegalArgumentException("stride is " + stride + ", but must be at least " + length);
    if (entries.remaining() < needed) Checks.length("entries", entries.remaining(), needed);
    Buffer view = entries.slice();
    if (view instanceof DoubleBuffer doubles) {
      return new Design(rows, columns, (design, arrays) ->
          CApi.glmamp_design_set_dense(design, rows, columns, order, arrays.of(doubles), stride));
    }
    if (view instanceof FloatBuffer floats) {
      return new Design(rows, columns, (design, arrays) ->
          CApi.glmamp_design_set_dense_float(design, rows, columns, order, arrays.of(floats), stride));
    }
    throw new IllegalArgumentException("entries must be a DoubleBuffer or a FloatBuffer");
  }

  /**
   * {@return a compressed sparse matrix} Indices count from 0. They may be unsorted, and repeated ones add up.
   *
   * @param rows n
   * @param columns p
   * @param layout column-major for CSC, row-major for CSR
   * @param starts where each column (CSC) or row (CSR) starts, and then where the last one ends
   * @param indices the row (CSC) or column (CSR) of each entry
   * @param entries the stored numbers
   */
  public static Design sparse(int rows, int columns, Layout layout, int[] starts, int[] indices, double[] entries) {
    return sparse(rows, columns, layout, IntBuffer.wrap(starts), IntBuffer.wrap(indices), DoubleBuffer.wrap(entries));
  }

  /**
   * {@return a compressed sparse matrix} Indices count from 0. They may be unsorted, and repeated ones add up.
   *
   * @param rows n
   * @param columns p
   * @param layout column-major for CSC, row-major for CSR
   * @param starts where each column (CSC) or row (CSR) starts, and then where the last one ends: an {@link IntBuffer}
   *     or a {@link LongBuffer}
   * @param indices the row (CSC) or column (CSR) of each entry, in a buffer of the same type
   * @param entries the stored numbers
   */
  public static Design sparse(
      int rows, int columns, Layout layout, Buffer starts, Buffer indices, DoubleBuffer entries) {
    int order = layout.ordinal();
    int stored = entries.remaining();
    Checks.length("starts", starts.remaining(), (layout == Layout.ROW_MAJOR ? rows : columns) + 1L);
    Checks.length("indices", indices.remaining(), stored);
    DoubleBuffer values = entries.slice();
    if (starts.slice() instanceof IntBuffer outer && indices.slice() instanceof IntBuffer inner) {
      return new Design(rows, columns, (design, arrays) -> CApi.glmamp_design_set_sparse_int32(
          design, rows, columns, order, arrays.of(outer), arrays.of(inner), arrays.of(values), stored, 0));
    }
    if (starts.slice() instanceof LongBuffer outer && indices.slice() instanceof LongBuffer inner) {
      return new Design(rows, columns, (design, arrays) -> CApi.glmamp_design_set_sparse(
          design, rows, columns, order, arrays.of(outer), arrays.of(inner), arrays.of(values), stored, 0));
    }
    throw new IllegalArgumentException("starts and indices must be two IntBuffers or two LongBuffers");
  }

  /**
   * {@return a matrix X known only by its products} They are called on the thread that runs the fit.
   *
   * @param rows n
   * @param columns p
   * @param multiply maps p numbers v to the n numbers X v
   * @param multiplyTransposed maps n numbers u to the p numbers X'u
   */
  public static Design operator(
      int rows, int columns, UnaryOperator<double[]> multiply, UnaryOperator<double[]> multiplyTransposed) {
    var products = new Callbacks.Products(Objects.requireNonNull(multiply), Objects.requireNonNull(multiplyTransposed));
    return new Design(rows, columns, (design, arrays) ->
        CApi.glmamp_design_set_operator(design, rows, columns, arrays.scope().context(products)));
  }

  /**
   * {@return the same operator, with a known spectrum}
   *
   * @param squaredSingularValues min(n, p) of them, or a single one if they are all equal
   */
  public Design withSpectrum(double... squaredSingularValues) {
    double[] values = squaredSingularValues.clone();
    return new Design(rows, columns, (design, arrays) -> {
      check(design, setter.set(design, arrays));
      return CApi.glmamp_design_set_spectrum(design, values, values.length);
    });
  }

  /** {@return n} */
  public int rows() {
    return rows;
  }

  /** {@return p} */
  public int columns() {
    return columns;
  }

  /**
   * Multiplies arrays of rows where they lie, since a copy costs far more than the product. Returns null for any other
   * matrix, and where the library must name what is wrong.
   */
  double[] multiplyInPlace(double[] coefficients, Threads threads) {
    if (rowArrays == null || coefficients.length != columns) return null;
    int[] used = IntStream.range(0, columns).filter(j -> coefficients[j] != 0).toArray();
    double[] product = new double[rows];
    ((long) rows * used.length > PARALLEL_TERMS ? threads : Threads.ONE).forEach(rows, i -> {
      double[] row = rowArrays[i];
      double sum = 0;
      for (int j : used) sum += row[j] * coefficients[j];
      product[i] = sum;
    });
    for (double value : product) {
      if (!Double.isFinite(value)) return null;
    }
    return product;
  }

  /** Returns a native design that lasts as long as the scope. */
  long open(Scope scope, Threads threads) {
    long design = scope.own(CApi.glmamp_design_create(), CApi::glmamp_design_destroy);
    check(design, CApi.glmamp_design_set_threads(design, threads.most()));
    check(design, setter.set(design, new NativeArrays(scope, threads)));
    return design;
  }

  static void check(long design, int status) {
    Checks.status(status, () -> CApi.glmamp_design_message(design));
  }

  @Override
  public String toString() {
    return "Design[" + rows + " x " + columns + "]";
  }
}
