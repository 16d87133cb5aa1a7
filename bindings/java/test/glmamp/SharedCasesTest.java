package glmamp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases that every binding runs. */
class SharedCasesTest {
  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    String text = Files.readString(Problems.SOURCE.resolve("tests/cases/cases.txt"));
    return Arrays.stream(text.strip().split("(?m)^end\\s*")).map(block -> {
      List<String[]> records = block.lines().filter(line -> !line.isBlank()).map(line -> line.split(" +")).toList();
      return DynamicTest.dynamicTest(records.get(0)[2], () -> run(records));
    });
  }

  private static double[] numbers(String[] words, int from) {
    return Arrays.stream(words).skip(from).mapToDouble(Double::parseDouble).toArray();
  }

  private static Handle<?> create(Map<String, String[]> records) {
    String[] x = records.get("x");
    return switch (records.get("case")[1]) {
      case "evolution" -> new StateEvolution();
      case "robust_evolution" -> new RobustStateEvolution();
      default -> Fit.builder().prepare(
          Design.dense(Integer.parseInt(x[1]), Integer.parseInt(x[2]), Layout.COLUMN_MAJOR, numbers(x, 3)),
          numbers(records.get("y"), 2));
    };
  }

  private static void run(List<String[]> records) {
    var byKind = records.stream().collect(Collectors.toMap(words -> words[0], Function.identity(), (a, b) -> a));
    try (Handle<?> handle = create(byKind)) {
      for (String[] words : records) {
        if (words[0].startsWith("expect") && handle.outcome() == Outcome.NOT_STARTED) {
          assertTrue((byKind.get("case")[1].equals("path") ? ((Fit) handle).runPath() : handle.run()).converged());
        }
        switch (words[0]) {
          case "case", "x", "y" -> {}
          case "text" -> handle.set(words[1], words[2]);
          case "number" -> handle.set(words[1], Double.parseDouble(words[2]));
          case "vector" -> handle.set(words[1], numbers(words, 3));
          case "expect_number" -> expect(words, 3, handle.number(words[1]));
          case "expect_vector" -> expect(words, 4, handle.vector(words[1]));
          default -> throw new AssertionError("unknown record " + words[0]);
        }
      }
      assertTrue(handle.converged());
    }
  }

  private static void expect(String[] words, int from, double... actual) {
    double[] expected = numbers(words, from);
    assertEquals(expected.length, actual.length, words[1]);
    for (int k = 0; k < expected.length; k++) {
      assertEquals(expected[k], actual[k], Double.parseDouble(words[2]) * Math.max(1, Math.abs(expected[k])), words[1]);
    }
  }
}
