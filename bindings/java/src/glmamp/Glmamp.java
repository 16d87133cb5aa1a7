package glmamp;

/** The library as a whole. */
public final class Glmamp {
  private Glmamp() {}

  /** {@return the library's version, such as "1.2.3"} */
  public static String version() {
    return CApi.glmamp_version();
  }
}
