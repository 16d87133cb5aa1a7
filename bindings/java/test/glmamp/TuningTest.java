package glmamp;

import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.assertFails;
import static glmamp.Problems.precise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TuningTest {
  @Test
  void aPathOnTheCallersGrid() throws Exception {
    try (Fit fit = precise().pathLambda(1, 0.25).validation(Validation.NONE).fitPath(X, Y)) {
      List<PathPoint> path = fit.path();
      assertEquals(List.of(4.0, 1.0), path.stream().map(PathPoint::l1).toList());
      assertArrayEquals(new double[] {1, 0}, path.get(0).model().coefficients(), 1e-5);
      assertArrayEquals(new double[] {1.75, 0.25}, path.get(1).model().coefficients(), 1e-5);
      assertArrayEquals(new double[] {1.75, 0.25}, fit.coefficients(), 1e-5);
      assertArrayEquals(new double[] {4, 4, 2, 2}, fit.select(0).model().predict(X), 1e-5);
      assertEquals(path, ModelTest.roundTrip(path));
    }
  }

  @Test
  void predictionsAlongAPathArePlainProducts() {
    try (Fit fit = precise().pathLambda(1, 0.25).validation(Validation.NONE).fitPath(X, Y)) {
      double[][] expected = {{4, 4, 2, 2}, {5, 4.5, 1.5, 1}};
      double[][] actual = PathPoint.predict(fit.path(), X);
      for (int k = 0; k < 2; k++) assertArrayEquals(expected[k], actual[k], 1e-5);
      assertArrayEquals(new double[2][0], PathPoint.predict(fit.path(), new double[0][]));
      assertEquals(0, PathPoint.predict(List.of(), X).length);
      assertFails(IllegalArgumentException.class, "1 columns", () -> PathPoint.predict(fit.path(), Problems.SIDES));
    }
    // Enough predictions for two batches.
    double[][] x = Problems.gaussian(50_000, 2, 1);
    double[] offset = Problems.gaussian(1, x.length, 2)[0];
    List<PathPoint> path = IntStream.range(0, 90).mapToObj(k -> point("poisson", k, k / 90.0, -1)).toList();
    double[][] links = PathPoint.predict(path, Design.ofRows(x), Scale.LINK, offset);
    for (int k = 0; k < path.size(); k++) {
      double[] expected = new double[x.length];
      for (int i = 0; i < x.length; i++) expected[i] = k + offset[i] + k / 90.0 * x[i][0] - x[i][1];
      assertArrayEquals(expected, links[k], 1e-12);
    }
    for (PathPoint other : List.of(point("square", 0, 1, 1), point("poisson", 0, 1))) {
      assertFails(IllegalArgumentException.class, "differ", () -> PathPoint.predict(List.of(path.get(0), other), X));
    }
  }

  private static PathPoint point(String loss, double intercept, double... slopes) {
    Model model =
        new Model(loss, intercept, slopes, new double[0], new double[0], false, Double.NaN, 0, Outcome.CONVERGED, 0);
    return new PathPoint(0, 0, 0, 0, 0, 0, model);
  }

  @Test
  void anAutomaticPathEndsAtItsLeastRisk() {
    double[][] x = Problems.gaussian(200, 20, 1);
    double[] y = Problems.gaussian(1, 200, 2)[0];
    for (int i = 0; i < y.length; i++) y[i] = y[i] + 2 * x[i][0] > 0 ? 1 : 0;
    try (Fit fit = Fit.builder().loss(Loss.LOGISTIC).fitPath(x, y)) {
      PathPoint best = fit.path().get((int) fit.pathBest());
      assertTrue(fit.path().stream().allMatch(point -> point.loo() >= best.loo()));
      assertArrayEquals(fit.fitted(), best.model().predict(x), 1e-3);
      assertTrue(fit.pathOneSe() <= fit.pathBest());
    }
  }

  @Test
  void leaveOneOutIsExactForLeastSquares() {
    // Every leverage is 3 / 4 and every residual 1 / 4 in size, so every held-out error is 1.
    try (Fit fit = precise().validation(Validation.LOO).fit(X, Y)) {
      assertEquals(0.5, fit.loo(), 1e-5);
    }
  }
}
