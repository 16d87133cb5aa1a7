package glmamp;

import static glmamp.Problems.Y;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

/** Memory that Java frees while it is reachable. The classes for that differ between releases, hence the reflection. */
class ArenaTest {
  private static final int RELEASE = Runtime.version().feature();
  private static final String PACKAGE = RELEASE == 17 ? "jdk.incubator.foreign." : "java.lang.foreign.";

  @Test
  void aBufferWhoseArenaIsClosedIsNotRead() throws Exception {
    assumeTrue(RELEASE == 17 || RELEASE >= 22);
    Class<?> arenas = Class.forName(PACKAGE + (RELEASE == 17 ? "ResourceScope" : "Arena"));
    Class<?> segments = Class.forName(PACKAGE + "MemorySegment");
    var arena = (AutoCloseable) arenas.getMethod(RELEASE == 17 ? "newSharedScope" : "ofShared").invoke(null);
    Object segment = RELEASE == 17
        ? segments.getMethod("allocateNative", long.class, long.class, arenas).invoke(null, 32, 8, arena)
        : arenas.getMethod("allocate", long.class, long.class).invoke(arena, 32, 8);
    var bytes = (ByteBuffer) segments.getMethod("asByteBuffer").invoke(segment);
    Design x = Design.dense(4, 1, Layout.COLUMN_MAJOR,
        bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer().put(0, new double[] {1, 1, -1, -1}));
    try (Fit fit = Fit.builder().fit(x, Y)) {
      Model model = fit.model();
      assertArrayEquals(new double[] {5, 5, 1, 1}, model.predict(x), 1e-9);
      arena.close();
      assertThrows(IllegalStateException.class, fit::summary);
      assertThrows(IllegalStateException.class, () -> model.predict(x));
      assertThrows(IllegalStateException.class, () -> Fit.builder().fit(x, Y));
    }
  }
}
