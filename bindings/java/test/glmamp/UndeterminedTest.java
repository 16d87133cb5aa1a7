package glmamp;

import static glmamp.Problems.Y;
import static glmamp.Problems.precise;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class UndeterminedTest {
  // The third column repeats the first, so the data determine only the sum of their coefficients.
  private static final double[][] TWINS = {{1, 1, 1}, {1, -1, 1}, {-1, 1, -1}, {-1, -1, -1}};
  private static final double[][] ROWS = {{1, 1, 1}, {1, 1, 0}, {-2, 0, -2}};

  @Test
  void predictionsThatRestOnAGuessAreNaN() throws Exception {
    try (Fit fit = Fit.builder().fit(TWINS, Y)) {
      Model model = (Model) ModelTest.roundTrip(fit.model());
      assertArrayEquals(new int[] {0, 2}, model.undetermined());
      double[] flat = Arrays.stream(ROWS).flatMapToDouble(Arrays::stream).toArray();
      for (Design x : List.of(Design.ofRows(ROWS), Design.dense(3, 3, Layout.ROW_MAJOR, flat))) {
        assertArrayEquals(new double[] {5.5, NaN, -1}, model.predict(x), 1e-6);
      }
    }
  }

  @Test
  void soAreTheirClasses() {
    double[][] x = Arrays.stream(Problems.SIDES).map(row -> new double[] {row[0], 1}).toArray(double[][]::new);
    try (Fit fit = Fit.builder().loss(Loss.LOGISTIC).fit(x, Problems.LABELS)) {
      assertArrayEquals(new int[] {-1, 1}, fit.model().undetermined());
      assertArrayEquals(new double[] {4, 7, NaN}, fit.model().classify(new double[][] {{-1, 1}, {1, 1}, {1, 0}}));
    }
  }

  @Test
  void onAPathOnlyThePointWithoutAPenaltyIsOpen() {
    try (Fit fit = precise().pathL2(8, 0).fitPath(TWINS, Y)) {
      for (int selected = 0; selected < 2; selected++) {
        double[][] predictions = PathPoint.predict(fit.select(selected).path(), ROWS);
        assertArrayEquals(new double[] {4 + 1 / 6.0, 3.5 + 1 / 6.0, 1}, predictions[0], 1e-6);
        assertArrayEquals(new double[] {5.5, NaN, -1}, predictions[1], 1e-6);
        assertEquals(selected == 0 ? 8 : 0, fit.l2());
      }
    }
  }

  @Test
  void aListenerCanTakeTheModelSoFar() {
    List<Model> models = new ArrayList<>();
    try (Fit fit = Problems.slow().prepare(Design.ofRows(Problems.X), Y)) {
      fit.onProgress(progress -> models.add(fit.model())).run();
      assertArrayEquals(fit.objectiveHistory(), models.stream().mapToDouble(Model::objective).toArray());
    }
  }
}
