package glmamp;

import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.assertFails;
import static glmamp.Problems.precise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ModelTest {
  private static Object read(byte[] bytes) throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    }
  }

  static Object roundTrip(Object value) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return read(bytes.toByteArray());
  }

  /** The logistic fit of SIDES and LABELS in format 1. The file must never be rewritten. */
  private static byte[] stored() throws IOException {
    return Files.readAllBytes(Problems.SOURCE.resolve("bindings/java/test/model-format-1.ser"));
  }

  @Test
  void survivesSerialization() throws Exception {
    try (Fit fit = precise().loss(Loss.POISSON).fit(X, Y)) {
      Model copy = (Model) roundTrip(fit.model());
      assertEquals(fit.model(), copy);
      assertArrayEquals(fit.fitted(), copy.predict(X), 1e-10);
    }
  }

  @Test
  void opensFormat1() throws Exception {
    Model model = (Model) read(stored());
    assertArrayEquals(new double[] {Math.log(3)}, model.coefficients(), 1e-5);
    assertArrayEquals(new double[] {0.25, 0.75}, model.predict(new double[][] {{-1}, {1}}), 1e-5);
    assertArrayEquals(new double[] {4, 7}, model.classes());
    assertEquals(Outcome.CONVERGED, model.outcome());
    assertEquals(0, model.undetermined().length);
    assertEquals(0, model.threads());
    assertEquals(model, roundTrip(model));
  }

  /** The file holds a lasso path of X and Y at lambda = 1 and 0.25, and a least-squares summary. Never rewrite it. */
  @Test
  void opensAPathAndASummaryOfFormat1() throws Exception {
    byte[] bytes = Files.readAllBytes(Problems.SOURCE.resolve("bindings/java/test/path-format-1.ser"));
    Object[] stored = (Object[]) read(bytes);
    List<PathPoint> path = ((List<?>) stored[0]).stream().map(PathPoint.class::cast).toList();
    assertEquals(List.of(4.0, 1.0), path.stream().map(PathPoint::l1).toList());
    double[][] predictions = PathPoint.predict(path, X);
    assertArrayEquals(new double[] {4, 4, 2, 2}, predictions[0], 1e-5);
    assertArrayEquals(new double[] {5, 4.5, 1.5, 1}, predictions[1], 1e-5);
    List<Summary.Term> terms = ((Summary) stored[1]).terms();
    assertArrayEquals(new double[] {3, 2, 0.5}, terms.stream().mapToDouble(Summary.Term::estimate).toArray(), 1e-5);
    for (Summary.Term term : terms) assertEquals(0.25, term.standardError(), 1e-5);
    assertEquals("unknown", ((Summary) stored[1]).weightType());
  }

  @Test
  void refusesALaterFormat() throws IOException {
    byte[] bytes = stored();
    // The fields' values follow "xp", which ends the class's description; the version is the first, in four bytes.
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("xp") + 5] = 3;
    assertFails(InvalidObjectException.class, "format version 3", () -> read(bytes));
  }

  @Test
  void hasOnlyAnIntercept() {
    double[] y = {1, 2, 4, 8, 15};
    Problems.assertFit(Fit.builder().loss(Loss.ABSOLUTE).fit(new double[5][0], y), 4);
    try (Fit fit = Fit.builder().fit(Design.interceptOnly(5), y)) {
      assertArrayEquals(new double[] {6, 6}, fit.model().predict(new double[2][0]), 1e-12);
      assertArrayEquals(new double[] {6}, fit.model().predict(Design.interceptOnly(1)), 1e-12);
      assertEquals(Math.sqrt(130.0 / 4 / 5), fit.summary().terms().get(0).standardError(), 1e-9);
      Problems.assertFit(Fit.builder().startFrom(fit.model()).fit(Design.interceptOnly(5), y), 6);
    }
  }

  @Test
  void predictsOnItsFitsThreads() throws Exception {
    try (Fit fit = Fit.builder().threads(1).pathL2(1, 0).fitPath(X, Y)) {
      Model model = (Model) roundTrip(fit.model());
      assertEquals(1, model.threads());
      assertEquals(1, fit.path().get(0).model().threads());
      assertEquals(model, model.withThreads(2));
      assertFails(IllegalArgumentException.class, "threads is -1", () -> model.withThreads(-1));
      // Only the library knows this limit, so the number has reached it.
      assertFails(IllegalArgumentException.class, "threads is 2000", () -> model.withThreads(2000).predict(X));
      List<PathPoint> path = List.of(fit.path().get(0).withThreads(2000));
      assertFails(IllegalArgumentException.class, "threads is 2000", () -> PathPoint.predict(path, X));
    }
    for (int most = 1; most <= 2; most++) {
      Map<Integer, Thread> runners = new ConcurrentHashMap<>();
      new Threads(most).forEach(1001, task -> assertNull(runners.put(task, Thread.currentThread())));
      assertEquals(1001, runners.size());
      assertTrue(Set.copyOf(runners.values()).size() <= most);
    }
  }

  @Test
  void checksWhatItIsToPredict() {
    double[] offset = {1, 1, 1, 1};
    try (Fit fit = precise().offset(offset).fit(X, Y)) {
      Model model = fit.model();
      Design rows = Design.ofRows(X);
      assertArrayEquals(new double[] {5.5, 4.5, 1.5, 0.5}, model.predict(rows, Scale.RESPONSE, offset), 1e-5);
      assertEquals(0, model.predict(new double[0][]).length);
      Design missing = Design.ofRows(new double[][] {{1, 1}, {1, Double.NaN}});
      Design same = Design.dense(2, 2, Layout.ROW_MAJOR, new double[] {1, 1, 1, Double.NaN});
      for (Design x : new Design[] {missing, same}) {
        assertFails(IllegalArgumentException.class, "column 2", () -> model.predict(x, Scale.LINK, new double[2]));
      }
      assertFails(IllegalArgumentException.class, "offset", () -> model.predict(X));
      assertFails(IllegalArgumentException.class, "length 3", () -> model.predict(rows, Scale.LINK, new double[3]));
      assertFails(IllegalArgumentException.class, "1 columns",
          () -> model.predict(Design.ofRows(Problems.SIDES), Scale.LINK, new double[8]));
      assertFails(IllegalStateException.class, "not a classifier", () -> model.classify(X));
    }
  }
}
