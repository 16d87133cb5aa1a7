import glmamp.Design;
import glmamp.Fit;
import glmamp.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.function.Supplier;

/** usage: Overhead LOSS ROWS COLUMNS REPEATS. The fit of overhead.c, from each way that Java holds a matrix. */
final class Overhead {
  private static long state = 1;

  private Overhead() {}

  private static double uniform() {
    state = state * 48271 % 2147483647;
    return (double) state / 2147483647 - 0.5;
  }

  private static void time(String name, Supplier<Design> x, double[] y, String[] arguments) {
    long least = Long.MAX_VALUE;
    double objective = Double.NaN;
    for (int repeat = Integer.parseInt(arguments[3]); repeat > 0; repeat--) {
      long start = System.nanoTime();
      try (Fit fit = Fit.builder().set("loss", arguments[0]).lambda(0.002).fit(x.get(), y)) {
        objective = fit.model().objective();
      }
      least = Math.min(least, System.nanoTime() - start);
    }
    System.out.printf("%-22s %10.4f ms, objective %.6f%n", name, least / 1e6, objective);
  }

  public static void main(String[] arguments) {
    int n = Integer.parseInt(arguments[1]);
    int p = Integer.parseInt(arguments[2]);
    DoubleBuffer direct =
        ByteBuffer.allocateDirect(n * p * Double.BYTES).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    double[][] rows = new double[n][p];
    double[][] columns = new double[p][n];
    for (int j = 0; j < p; j++) {
      for (int i = 0; i < n; i++) rows[i][j] = columns[j][i] = uniform();
      direct.put(j * n, columns[j]);
    }
    double[] y = new double[n];
    for (int i = 0; i < n; i++) y[i] = rows[i][0] + rows[i][1] + 2 * uniform() > 0 ? 1 : 0;

    time("Java, direct buffer", () -> Design.dense(n, p, Layout.COLUMN_MAJOR, direct), y, arguments);
    time("Java, array of columns", () -> Design.ofColumns(columns), y, arguments);
    time("Java, array of rows", () -> Design.ofRows(rows), y, arguments);
  }
}
