package glmamp;

import static glmamp.Problems.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Least squares on a Gaussian design has mse = ratio / (ratio - 1) times the variance of the noise. */
class TheoryTest {
  @Test
  void curves() {
    try (var theory = new StateEvolution().ratio(2).runCurve("ratio", 2, 3, 5)) {
      assertArrayEquals(new double[] {2, 1.5, 1.25}, theory.curve("mse"), 1e-7);
      assertEquals(List.of(Outcome.CONVERGED, Outcome.CONVERGED, Outcome.CONVERGED), theory.curveOutcomes());
    }
    try (var theory = new RobustStateEvolution().ratio(2).runCurve("ratio", 0.5, 3)) {
      assertArrayEquals(new double[] {Double.NaN, 1.5}, theory.curve("mse"), 1e-7);
      assertEquals(Outcome.NO_FINITE_SOLUTION, theory.curveOutcomes().get(0));
    }
  }

  @Test
  void noAnswerIsAnException() {
    try (var theory = new RobustStateEvolution()) {
      var error = assertFails(NotConvergedException.class, "no finite solution", () -> theory.ratio(0.5).run());
      assertTrue(error.getMessage().contains(theory.reason()));
    }
  }

  @Test
  void steps() {
    try (var theory = new RobustStateEvolution().ratio(2).start(5)) {
      theory.step();
      assertEquals(5, theory.extraVariance(), 1e-9);
      theory.step();
      assertEquals((5 + 1) / 2.0, theory.extraVariance(), 1e-9);
      assertArrayEquals(new double[] {3, 1}, theory.evaluate("variance_map", 5, 1), 1e-9);
    }
    try (var theory = new StateEvolution().ratio(2).l2(1)) {
      for (int t = 0; t < 50; t++) theory.step();
      assertEquals(theory.mse(), theory.ratio(2).run().mse(), 1e-7);
    }
  }

  @Test
  void plans() {
    try (var theory = new StateEvolution().ratio(2).noiseVariance(0.5).variance(2)) {
      assertEquals(0.5 / 2, theory.minimize("l2", "mse").l2(), 1e-3); // the posterior mean
    }
    try (var theory = new StateEvolution()) {
      assertEquals(2, theory.teacher(Teacher.LOGISTIC).separationRatio(0), 1e-6); // Cover's count
      assertEquals(1, theory.recoveryRatio(1), 1e-6);
    }
    try (var theory = new RobustStateEvolution().columns(100)) {
      assertEquals(1.3 / 0.3, theory.reach("mse", 1.3).ratio(), 1e-5);
      assertEquals(434, theory.sampleSize());
    }
  }

  @Test
  void means() {
    try (var theory = new StateEvolution().ratio(2).run()) {
      assertEquals(2, theory.meanOverCoefficients((truth, estimate) -> Math.pow(estimate - truth, 2)), 1e-6);
      assertEquals(0.5, theory.meanOverPredictors((truth, fitted) -> truth * truth), 1e-6);
    }
  }

  @Test
  void takesTheSpectrumOfADesign() {
    try (var theory = new StateEvolution().design(Design.ofRows(Problems.X))) {
      assertEquals(1 / 4.0, theory.run().mse(), 1e-7);
    }
  }

  @Test
  void callbacksOutliveTheTheoryThatASimulationMatched() {
    try (var named = new StateEvolution().ratio(2).l1(1).run();
        var expected = new Simulation().match(named).columns(20).run();
        var simulation = new Simulation()) {
      try (var custom = new StateEvolution().ratio(2).customLoss(Problems.SQUARE).customPenalty(Problems.LASSO)) {
        assertEquals(named.mse(), custom.run().mse(), 1e-5);
        simulation.match(custom);
      }
      System.gc();
      assertArrayEquals(expected.coefficients(), simulation.columns(20).run().coefficients(), 1e-3);
    }
  }

  @Test
  void measuresAFitOfASimulatedProblem() {
    try (var theory = new RobustStateEvolution().ratio(3);
        var simulation = new Simulation().match(theory).columns(200).seed(1).draw();
        Fit fit = Problems.precise().intercept(false).fit(simulation.design(), simulation.y())) {
      assertEquals(0, simulation.measure(simulation.truth()).mse());
      double measured = simulation.measure(fit.coefficients()).mse();
      assertEquals(measured, simulation.run().mse(), 1e-3);
      assertEquals(1.5, measured, 0.6);
    }
  }
}
