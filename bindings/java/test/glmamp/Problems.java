package glmamp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.function.Executable;

/** Problems with known answers, and assertions on them. */
final class Problems {
  static final Path SOURCE = Path.of(System.getProperty("glmamp.source"));

  // Orthogonal columns: least squares gives (3; 2, 0.5) with standard errors 0.25, and l1 shrinks the slopes by l1 / 4.
  static final double[][] X = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  static final double[] Y = {5.75, 4.25, 1.25, 0.75};

  // Odds of 1 to 3 and of 3 to 1: logistic regression gives (0; ln 3).
  static final double[][] SIDES = {{-1}, {-1}, {-1}, {-1}, {1}, {1}, {1}, {1}};
  static final double[] LABELS = {4, 4, 4, 7, 4, 7, 7, 7};

  static final ConvexFunction SQUARE = new ConvexFunction() {
    @Override
    public double value(double y, double z) {
      return (z - y) * (z - y) / 2;
    }

    @Override
    public Prox prox(double y, double z, double step) {
      return new Prox((z + step * y) / (1 + step), 1 / (1 + step));
    }
  };

  static final ConvexFunction LASSO = new ConvexFunction() {
    @Override
    public double value(double column, double b) {
      return Math.abs(b);
    }

    @Override
    public Prox prox(double column, double b, double step) {
      return Math.abs(b) > step ? new Prox(b - Math.copySign(step, b), 1) : new Prox(0, 0);
    }
  };

  private Problems() {}

  static Fit.Builder precise() {
    return Fit.builder().tol(1e-12);
  }

  /** A problem on which MLVAMP needs many iterations. */
  static Fit.Builder slow() {
    return precise().solver(Solver.MLVAMP).damping(0.9).l1(1);
  }

  static double[][] gaussian(int rows, int columns, long seed) {
    Random random = new Random(seed);
    double[][] x = new double[rows][columns];
    for (double[] row : x) {
      for (int j = 0; j < columns; j++) row[j] = random.nextGaussian();
    }
    return x;
  }

  /** Closes the fit. */
  static void assertFit(Fit fit, double intercept, double... coefficients) {
    try (fit) {
      assertEquals(intercept, fit.intercept(), 1e-5);
      assertArrayEquals(coefficients, fit.coefficients(), 1e-5);
    }
  }

  static <T extends Throwable> T assertFails(Class<T> type, String message, Executable action) {
    T error = assertThrows(type, action);
    assertTrue(error.getMessage().contains(message), error.getMessage());
    return error;
  }
}
