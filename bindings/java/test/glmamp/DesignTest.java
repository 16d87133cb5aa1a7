package glmamp;

import static glmamp.Layout.COLUMN_MAJOR;
import static glmamp.Layout.ROW_MAJOR;
import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.assertFails;
import static glmamp.Problems.assertFit;
import static glmamp.Problems.precise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DesignTest {
  private static final double[] BY_ROWS = {1, 1, 1, -1, -1, 1, -1, -1};
  private static final double[] BY_COLUMNS = {1, 1, -1, -1, 1, -1, 1, -1};
  private static final float[] FLOATS = {1, 1, -1, -1, 1, -1, 1, -1};
  private static final List<ByteOrder> ORDERS = List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN);

  private static void assertIsX(Design design) {
    assertFit(precise().l1(1).fit(design, Y), 3, 1.75, 0.25);
  }

  private static ByteBuffer direct(ByteOrder order) {
    return ByteBuffer.allocateDirect(128).order(order);
  }

  @Test
  void arrays() {
    assertIsX(Design.ofRows(X));
    assertIsX(Design.ofColumns(new double[][] {{1, 1, -1, -1}, {1, -1, 1, -1}}));
    assertIsX(Design.dense(4, 2, ROW_MAJOR, BY_ROWS));
    assertIsX(Design.dense(4, 2, COLUMN_MAJOR, BY_COLUMNS));
    assertIsX(Design.dense(4, 2, COLUMN_MAJOR, FLOATS));
  }

  @Test
  void buffersInEitherByteOrderFromTheirPosition() {
    for (ByteOrder order : ORDERS) {
      DoubleBuffer doubles = direct(order).asDoubleBuffer().put(99).put(BY_ROWS).flip().position(1);
      assertIsX(Design.dense(4, 2, ROW_MAJOR, doubles));
      assertIsX(Design.dense(4, 2, ROW_MAJOR, doubles.asReadOnlyBuffer()));
      assertEquals(1, doubles.position());
      FloatBuffer floats = direct(order).asFloatBuffer().put(99).put(FLOATS).flip().position(1);
      assertIsX(Design.dense(4, 2, COLUMN_MAJOR, floats));
      assertIsX(Design.dense(4, 2, ROW_MAJOR, direct(order).position(3).asDoubleBuffer().put(BY_ROWS).flip()));
    }
  }

  @Test
  void aBlockOfALargerMatrix() {
    double[] padded = {1, 1, -1, -1, Double.NaN, 1, -1, 1, -1};
    assertIsX(Design.dense(4, 2, COLUMN_MAJOR, DoubleBuffer.wrap(padded), 5));
  }

  @Test
  void onlyANativeDirectBufferIsReadInPlace() {
    try (Scope scope = new Scope()) {
      NativeArrays arrays = new NativeArrays(scope, Threads.ONE);
      DoubleBuffer own = direct(ByteOrder.nativeOrder()).asDoubleBuffer();
      assertEquals(Bridge.address(own), arrays.of(own));
      ByteOrder other = ORDERS.get(1 - ORDERS.indexOf(ByteOrder.nativeOrder()));
      DoubleBuffer swapped = direct(other).asDoubleBuffer();
      assertNotEquals(Bridge.address(swapped), arrays.of(swapped));
    }
  }

  @Test
  void aFitKeepsItsBufferAlive() {
    Fit fit = precise().prepare(
        Design.dense(4, 2, ROW_MAJOR, direct(ByteOrder.nativeOrder()).asDoubleBuffer().put(BY_ROWS).flip()), Y);
    System.gc();
    for (int k = 0; k < 1000; k++) direct(ByteOrder.nativeOrder());
    assertFit(fit.run(), 3, 2, 0.5);
  }

  @Test
  void copiesInManyChunks() {
    double[][] x = Problems.gaussian(600_001, 2, 3);
    double[] expected = Arrays.stream(x).mapToDouble(row -> 3 + 2 * row[0] + 0.5 * row[1]).toArray();
    double[] flat = Arrays.stream(x).flatMapToDouble(Arrays::stream).toArray();
    try (Fit fit = precise().fit(X, Y)) {
      assertArrayEquals(expected, fit.model().predict(x), 1e-5);
      assertArrayEquals(expected, fit.model().predict(Design.dense(x.length, 2, ROW_MAJOR, flat)), 1e-5);
    }
  }

  @Test
  void transposesAWideMatrixInBlocks() {
    double[][] x = Problems.gaussian(130, 5000, 4);
    double[] coefficients = Problems.gaussian(1, 5000, 5)[0];
    Model model = new Model("square", 0, coefficients, new double[0], new double[0], false, 1, 0, Outcome.CONVERGED, 0);
    double[] flat = Arrays.stream(x).flatMapToDouble(Arrays::stream).toArray();
    assertArrayEquals(model.predict(Design.dense(130, 5000, ROW_MAJOR, flat)), model.predict(x), 1e-9);
  }

  @Test
  void sparse() {
    int[] starts = {0, 4, 9};
    int[] unsorted = {3, 0, 2, 1, 2, 0, 3, 1, 0};
    double[] entries = {-1, 1, -1, 1, 1, 0.5, -1, -1, 0.5};
    assertIsX(Design.sparse(4, 2, COLUMN_MAJOR, starts, unsorted, entries));
    for (ByteOrder order : ORDERS) {
      DoubleBuffer values = direct(order).asDoubleBuffer().put(BY_ROWS).flip();
      LongBuffer rows = direct(order).asLongBuffer().put(new long[] {0, 2, 4, 6, 8}).flip();
      LongBuffer columns = direct(order).asLongBuffer().put(new long[] {0, 1, 0, 1, 0, 1, 0, 1}).flip();
      assertIsX(Design.sparse(4, 2, ROW_MAJOR, rows, columns, values));
    }
  }

  @Test
  void operator() {
    Design design = Design.operator(4, 2,
        v -> new double[] {v[0] + v[1], v[0] - v[1], v[1] - v[0], -v[0] - v[1]},
        u -> new double[] {u[0] + u[1] - u[2] - u[3], u[0] - u[1] + u[2] - u[3]});
    assertIsX(design);
    assertIsX(design.withSpectrum(4));
    assertFails(IllegalArgumentException.class, "spectrum has length 3", () -> assertIsX(design.withSpectrum(1, 2, 3)));
    assertFails(IllegalArgumentException.class, "product has length",
        () -> assertIsX(Design.operator(4, 2, v -> v, u -> u)));
  }

  @Test
  void refusesWhatDoesNotFit() {
    Class<IllegalArgumentException> invalid = IllegalArgumentException.class;
    assertFails(invalid, "row x[1] has length 1", () -> Design.ofRows(new double[][] {{1, 2}, {3}}));
    assertFails(NullPointerException.class, "x[1]", () -> Design.ofRows(new double[][] {{1}, null}));
    assertFails(invalid, "0 x 0", () -> Design.ofRows(new double[0][]));
    assertFails(invalid, "length 8", () -> Design.dense(4, 3, ROW_MAJOR, BY_ROWS));
    assertFails(invalid, "length 8", () -> Design.dense(4, 2, ROW_MAJOR, DoubleBuffer.wrap(BY_ROWS), 3));
    assertFails(invalid, "stride", () -> Design.dense(4, 2, ROW_MAJOR, DoubleBuffer.wrap(BY_ROWS), 1));
    assertFails(invalid, "DoubleBuffer", () -> Design.dense(4, 2, ROW_MAJOR, IntBuffer.allocate(8)));
    assertFails(invalid, "starts", () -> Design.sparse(4, 2, ROW_MAJOR, new int[3], new int[0], new double[0]));
    assertFails(invalid, "indices", () -> Design.sparse(4, 2, COLUMN_MAJOR, new int[3], new int[0], new double[1]));
    assertFails(invalid, "9",
        () -> assertIsX(Design.sparse(4, 2, COLUMN_MAJOR, new int[] {0, 1, 1}, new int[] {9}, new double[] {1})));
    assertFails(invalid, "row 2, column 1", () -> precise().fit(new double[][] {{1}, {Double.NaN}, {2}, {3}}, Y));
  }
}
