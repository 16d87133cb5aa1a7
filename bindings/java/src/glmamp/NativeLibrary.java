package glmamp;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the native library from inside the jar. */
final class NativeLibrary {
  private static boolean loaded;

  private NativeLibrary() {}

  static synchronized void load() {
    if (loaded) return;
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    String name = System.mapLibraryName("glmamp_jni");
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(platform + "/" + name)) {
      if (packed == null) throw new UnsatisfiedLinkError("this glmamp jar has no native library for " + platform);
      Path file = Files.createTempFile(null, name).toAbsolutePath();
      try {
        try (OutputStream unpacked = Files.newOutputStream(file)) {
          packed.transferTo(unpacked);
        }
        System.load(file.toString());
      } finally {
        Files.delete(file);
      }
    } catch (IOException error) {
      throw new UncheckedIOException("glmamp cannot unpack its native library into java.io.tmpdir", error);
    }
    loaded = true;
  }
}
