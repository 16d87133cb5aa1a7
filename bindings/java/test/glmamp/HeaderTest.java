package glmamp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails when the binding lags the header. */
class HeaderTest {
  private static final Path SOURCES = Problems.SOURCE.resolve("bindings/java/src/glmamp");
  private static final Map<String, Class<?>> HANDLES = Map.of("fit", Fit.class, "evolution", StateEvolution.class,
      "robust_evolution", RobustStateEvolution.class, "simulation", Simulation.class);
  private static final Set<String> REPLACED = Set.of(
      "glmamp_table_entry", // read at build time, for the typed options and results
      "glmamp_fit_cancel", // every handle is cancelled through its interrupt callback
      "glmamp_fit_set_ranks", // for C and Fortran programs under MPI
      "glmamp_fit_refuse", // likewise
      "glmamp_fit_predict"); // Model.predict needs no fit

  private static List<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static String header() throws IOException {
    return Files.readString(Problems.SOURCE.resolve("include/glmamp.h"));
  }

  @Test
  void everyFunctionIsUsedOrReplaced() throws IOException {
    Set<String> used = new TreeSet<>(REPLACED);
    try (Stream<Path> files = Files.list(SOURCES)) {
      for (Path file : files.toList()) used.addAll(find("CApi(?:\\.|::)(glmamp_\\w+)", Files.readString(file)));
    }
    for (var handle : HANDLES.entrySet()) {
      for (Class<?> type = handle.getValue(); type != Object.class; type = type.getSuperclass()) {
        String source = Files.readString(SOURCES.resolve(type.getSimpleName() + ".java"));
        for (String verb : find("calls(?:\\.|::)(\\w+)", source)) {
          used.add("glmamp_" + handle.getKey() + "_" + verb.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
        }
      }
    }
    assertEquals(new TreeSet<>(find("GLMAMP_API [^(;#]*\\b(glmamp_\\w+)\\(", header())), used);
  }

  @Test
  void everyOptionAndResultHasAMethod() throws IOException {
    assertEquals(HANDLES.keySet(), Set.copyOf(find("glmamp_(\\w+)_get_number\\(", header())));
    HANDLES.forEach((handle, type) -> {
      assertMethods(handle + "_options", type, 1);
      assertMethods(handle + "_results", type, 0);
    });
    assertMethods("fit_options", Fit.Builder.class, 1);
  }

  private static void assertMethods(String table, Class<?> type, int parameters) {
    int row = 0;
    for (String name; (name = CApi.glmamp_table_entry(table, row, "name")) != null; row++) {
      String spelt = name.replace("_", "");
      assertTrue(Arrays.stream(type.getMethods()).anyMatch(
          method -> method.getName().equalsIgnoreCase(spelt) && method.getParameterCount() == parameters), name);
    }
    assertFalse(row == 0, table);
  }

  @Test
  void enumsHaveTheHeadersCodes() throws IOException {
    for (var type : List.of(Outcome.class, Layout.class, Scale.class)) {
      String name = type.getSimpleName().toLowerCase(Locale.ROOT);
      String body = find("enum glmamp_" + name + " \\{([^}]*)", header()).get(0);
      assertEquals(find("GLMAMP_(\\w+ = \\d+)", body),
          Arrays.stream(type.getEnumConstants()).map(value -> value.name() + " = " + value.ordinal()).toList());
    }
  }

  @Test
  void theJarAndTheLibraryHaveOneVersion() throws IOException {
    String project = Files.readString(Problems.SOURCE.resolve("CMakeLists.txt"));
    assertEquals(find("project\\(glmamp VERSION (\\S+)", project), List.of(Glmamp.version()));
  }
}
