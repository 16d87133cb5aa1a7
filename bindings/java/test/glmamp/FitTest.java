package glmamp;

import static glmamp.Problems.LABELS;
import static glmamp.Problems.SIDES;
import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.assertFails;
import static glmamp.Problems.assertFit;
import static glmamp.Problems.precise;
import static glmamp.Problems.slow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FitTest {
  @Test
  void aBuilderServesManyFits() {
    Fit.Builder builder = precise();
    assertFit(builder.lambda(0.25).fit(X, Y), 3, 1.75, 0.25);
    assertFit(builder.lambda(1).alpha(0).fit(X, Y), 3, 1, 0.25);
    assertFit(builder.unset("lambda").unset("alpha").intercept(false).fit(X, Y), 0, 2, 0.5);
  }

  @Test
  void aBuilderCopiesItsVectors() {
    double[] factors = {1, 0};
    Fit.Builder builder = precise().l1(1).penaltyFactor(factors);
    factors[1] = 1;
    assertFit(builder.fit(X, Y), 3, 1.75, 0.5);
  }

  @Test
  void refitsAfterAChange() {
    try (Fit fit = precise().warmStart(true).l1(1).fit(X, Y)) {
      assertArrayEquals(new double[] {1.25, 0}, fit.l1(3).run().coefficients(), 1e-5);
      assertArrayEquals(new double[] {0.25, 0}, fit.response(new double[] {1, 1, -1, -1}).run().coefficients(), 1e-5);
    }
  }

  @Test
  void errorsCarryTheLibrarysMessage() {
    Class<IllegalArgumentException> invalid = IllegalArgumentException.class;
    assertFails(invalid, "l1 is -1", () -> precise().l1(-1).fit(X, Y));
    assertFails(invalid, "lamda", () -> precise().set("lamda", 1).fit(X, Y));
    assertFails(invalid, "größe", () -> precise().set("loss", "größe").fit(X, Y));
    assertFails(invalid, "position 2", () -> precise().fit(X, new double[] {1, Double.NaN, 1, 1}));
    assertFails(invalid, "length 3", () -> precise().fit(X, new double[3]));
    assertFails(invalid, "2^53", () -> precise().seed((1L << 53) + 1));
    try (Fit fit = precise().prepare(Design.ofRows(X), Y)) {
      assertFails(IllegalStateException.class, "run it first", fit::coefficients);
      assertFails(IllegalStateException.class, "run it first", fit::methods);
      assertFails(invalid, "null", () -> fit.number(null));
      assertFails(invalid, "colour", () -> fit.run().text("colour"));
      assertEquals(3, fit.intercept(), 1e-5);
    }
  }

  @Test
  void aFitThatDidNotConvergeThrows() {
    Fit.Builder brief = slow().maxIterations(2);
    var error = assertFails(NotConvergedException.class, "iteration limit", () -> brief.fit(X, Y));
    assertEquals(Outcome.ITERATION_LIMIT, error.outcome());
    assertFails(NotConvergedException.class, "no finite solution",
        () -> precise().loss(Loss.LOGISTIC).fit(SIDES, new double[] {0, 0, 0, 0, 1, 1, 1, 1}));
    try (Fit fit = brief.allowUnconverged(true).fit(X, Y)) {
      assertFalse(fit.converged());
      assertEquals(Outcome.ITERATION_LIMIT, fit.model().outcome());
      assertTrue(fit.maxIterations(10000).run().converged());
    }
  }

  @Test
  void stepsMlvamp() {
    Fit fit = slow().prepare(Design.ofRows(X), Y);
    int steps = 1;
    for (; fit.step(); steps++) {
      assertEquals(4, fit.h2z().length);
      assertTrue(fit.q1x() > 0);
    }
    assertTrue(steps > 2);
    assertEquals(steps, fit.iterations());
    assertFit(fit, 3, 1.75, 0.25);
  }

  @Test
  void stepsRobustAmp() {
    double[][] x = Problems.gaussian(200, 10, 1);
    double[] y = Problems.gaussian(1, 200, 2)[0];
    Fit.Builder huber = precise().loss(Loss.HUBER).scale(1).intercept(false);
    try (Fit expected = huber.fit(x, y)) {
      Fit fit = huber.solver(Solver.AMP).prepare(Design.ofRows(x), y);
      while (fit.step()) assertEquals(200, fit.adjustedResiduals().length);
      assertFit(fit, 0, expected.coefficients());
    }
  }

  @Test
  void classifiesWithTheCallersLabels() {
    try (Fit fit = precise().loss(Loss.LOGISTIC).fit(SIDES, LABELS)) {
      double[][] rows = {{-1}, {1}};
      assertArrayEquals(new double[] {0.25, 0.75}, fit.model().predict(rows), 1e-5);
      assertArrayEquals(new double[] {4, 7}, fit.model().classify(rows));
      assertEquals(Math.log(3), fit.model().predict(Design.ofRows(rows), Scale.LINK, null)[1], 1e-5);
    }
  }
}
