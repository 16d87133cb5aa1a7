package glmamp;

import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.precise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class InferenceTest {
  @Test
  void leastSquaresHasStudentsIntervals() throws Exception {
    // With one degree of freedom, Student's distribution is Cauchy's, whose quartiles are -1 and 1.
    try (Fit fit = precise().fit(X, Y)) {
      Summary summary = fit.level(0.5).summary();
      assertEquals(List.of(-1, 0, 1), summary.terms().stream().map(Summary.Term::column).toList());
      Summary.Term first = summary.terms().get(1);
      assertEquals(2, first.estimate(), 1e-5);
      assertEquals(0.25, first.standardError(), 1e-5);
      assertEquals(8, first.statistic(), 1e-4);
      assertEquals(1 - 2 * Math.atan(8) / Math.PI, first.pValue(), 1e-5);
      assertEquals(1.75, first.lower(), 1e-5);
      assertEquals(2.25, first.upper(), 1e-5);
      String table = summary.toString();
      assertTrue(table.matches("(?s).*\nintercept +3.000 +0.2500 .*\nx\\[0\\] +2.000 .*"), table);
      assertEquals(summary, ModelTest.roundTrip(summary));
    }
  }

  @Test
  void aSummarySaysWhatTheWeightsWere() {
    // Four of each row leave 13 residual degrees of freedom in place of 1.
    assertWeights(precise(), "none", 0.25);
    assertWeights(precise().weights(4, 4, 4, 4), "relative", 0.25);
    assertWeights(precise().weights(4, 4, 4, 4).weightType(WeightType.COUNTS), "counts", 0.25 / Math.sqrt(13));
  }

  private static void assertWeights(Fit.Builder builder, String type, double standardError) {
    try (Fit fit = builder.fit(X, Y)) {
      assertEquals(type, fit.summary().weightType());
      assertTrue(fit.summary().toString().endsWith("weights: " + type));
      assertEquals(standardError, fit.standardErrors()[1], 1e-9);
    }
  }

  @Test
  void successesAndProportionsAreTrials() {
    double[][] x = {{0}, {0}, {1}, {1}};
    Fit successes = precise().loss(Loss.LOGISTIC).failures(4, 6, 1, 2).fit(x, new double[] {0, 2, 3, 6});
    Fit proportions = precise().loss(Loss.LOGISTIC).weights(4, 8, 4, 8).fit(x, new double[] {0, 0.25, 0.75, 0.75});
    for (Fit fit : List.of(successes, proportions)) {
      assertEquals("trials", fit.summary().weightType());
      assertArrayEquals(new double[] {0, 0, 1, 1}, fit.model().classify(x));
      Problems.assertFit(fit, -Math.log(5), Math.log(15));
    }
  }

  @Test
  void aStoredModelGetsItsInferenceFromItsData() throws Exception {
    Fit.Builder logistic = precise().loss(Loss.LOGISTIC).intercept(false).inference(Inference.CLASSICAL);
    Model stored;
    try (Fit fit = logistic.fit(Problems.SIDES, Problems.LABELS)) {
      stored = (Model) ModelTest.roundTrip(fit.model());
    }
    try (Fit fit = logistic.startFrom(stored).fit(Problems.SIDES, Problems.LABELS)) {
      Summary.Term slope = fit.summary().terms().get(0);
      assertEquals(0, slope.column());
      assertEquals(1 / Math.sqrt(8 * 0.25 * 0.75), slope.standardError(), 1e-5);
    }
  }
}
