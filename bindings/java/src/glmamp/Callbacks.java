package glmamp;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;

/** The objects that bridge.c calls by name. Each method returns whether the library is to go on. */
final class Callbacks {
  private Callbacks() {}

  record Values(DoubleBinaryOperator function) {
    boolean value(double[] labels, double[] points, double[] values) {
      for (int k = 0; k < values.length; k++) values[k] = function.applyAsDouble(labels[k], points[k]);
      return true;
    }
  }

  record Convex(ConvexFunction function) {
    boolean value(double[] labels, double[] points, double[] values) {
      return new Values(function::value).value(labels, points, values);
    }

    boolean prox(double[] labels, double[] points, double[] steps, double[] minimizers, double[] slopes) {
      for (int k = 0; k < minimizers.length; k++) {
        ConvexFunction.Prox prox = function.prox(labels[k], points[k], steps[k]);
        minimizers[k] = prox.minimizer();
        slopes[k] = prox.slope();
      }
      return true;
    }
  }

  record Products(UnaryOperator<double[]> forward, UnaryOperator<double[]> transposed) {
    boolean multiply(double[] input, double[] output) {
      return store(forward.apply(input), output);
    }

    boolean multiplyTransposed(double[] input, double[] output) {
      return store(transposed.apply(input), output);
    }

    private static boolean store(double[] product, double[] output) {
      Checks.length("the operator's product", product.length, output.length);
      System.arraycopy(product, 0, output, 0, output.length);
      return true;
    }
  }

  record Monitor(Consumer<? super Progress> listener, BooleanSupplier stop) {
    boolean progress(long iteration, double objective, double certificate) {
      listener.accept(new Progress(iteration, objective, certificate));
      return poll();
    }

    boolean poll() {
      return !stop.getAsBoolean();
    }
  }
}
