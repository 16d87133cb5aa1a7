import glmamp.Design;
import glmamp.Fit;
import glmamp.Layout;
import glmamp.Model;
import glmamp.PathPoint;
import glmamp.Scale;
import glmamp.StateEvolution;
import glmamp.Validation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** usage: Interfaces buffer|rows NUMBERS. The cases of {@code run}, through Java. */
final class Interfaces {
  private Interfaces() {}

  private static double theory(double[] ratios, double[] eigenvalues) {
    try (var theory = new StateEvolution()) {
      theory.set("loss", "logistic").set("teacher", "sign").l1(0.1).ratio(2);
      if (eigenvalues.length > 0) theory.set("spectrum", "empirical").eigenvalues(eigenvalues);
      return ratios.length == 1 ? theory.run().mse() : theory.runCurve("ratio", ratios).curve("mse")[0];
    }
  }

  private static Model lasso(Design x, double[] y) {
    try (Fit fit = Fit.builder().lambda(0.02).fit(x, y)) {
      return fit.model();
    }
  }

  private static DoubleSupplier alongPath(Supplier<Design> x, double[] y) {
    double[] lambda = IntStream.range(0, 100).mapToDouble(k -> Math.pow(0.93, k)).toArray();
    try (Fit fit = Fit.builder().pathLambda(lambda).validation(Validation.NONE).fitPath(x.get(), y)) {
      List<PathPoint> path = fit.path();
      return () -> PathPoint.predict(path, x.get(), Scale.LINK, null)[lambda.length - 1][0];
    }
  }

  private static double errors(Design x, double[] y) {
    try (Fit fit = Fit.builder().fit(x, y)) {
      return fit.standardErrors()[0];
    }
  }

  private static DoubleSupplier prepare(String task, int n, int p, DoubleBuffer numbers, boolean byRows) {
    if (task.equals("theory")) {
      double[] ratios = IntStream.range(0, n).mapToDouble(i -> 2 + (double) i / n).toArray();
      double[] eigenvalues = IntStream.range(0, p).mapToDouble(j -> numbers.get(j) * numbers.get(j)).toArray();
      return () -> theory(ratios, eigenvalues);
    }
    double[][] rows = new double[n][p];
    double[] y = new double[n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < p; j++) rows[i][j] = numbers.get(j * n + i);
      y[i] = numbers.get(n * p + i) + (rows[i][0] - rows[i][1]);
    }
    DoubleBuffer columns = numbers.slice(0, n * p);
    Supplier<Design> x = () -> byRows ? Design.ofRows(rows) : Design.dense(n, p, Layout.COLUMN_MAJOR, columns);
    Model model = lasso(x.get(), y);
    return switch (task) {
      case "fit" -> () -> lasso(x.get(), y).coefficients()[0];
      case "predict" -> () -> (byRows ? model.predict(rows) : model.predict(x.get()))[0];
      case "path" -> alongPath(x, y);
      default -> () -> errors(x.get(), y);
    };
  }

  private static double batch(DoubleSupplier task) {
    long start = System.nanoTime();
    int calls = 0;
    for (; System.nanoTime() - start < 50_000_000; calls++) task.getAsDouble();
    return (System.nanoTime() - start) * 1e-9 / calls;
  }

  public static void main(String[] arguments) throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of(arguments[1]));
    DoubleBuffer numbers =
        ByteBuffer.allocateDirect(bytes.length).order(ByteOrder.nativeOrder()).put(0, bytes).asDoubleBuffer();
    for (Scanner cases = new Scanner(System.in); cases.hasNext(); ) {
      DoubleSupplier task =
          prepare(cases.next(), cases.nextInt(), cases.nextInt(), numbers, arguments[0].equals("rows"));
      double checksum = task.getAsDouble();
      System.out.println(IntStream.range(0, 5).mapToDouble(k -> batch(task)).min().orElseThrow() + " " + checksum);
    }
  }
}
