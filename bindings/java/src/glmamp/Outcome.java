package glmamp;

/** How a computation ended. The constants are in the order of the library's codes. */
public enum Outcome {
  /** Nothing has run since the last change. */
  NOT_STARTED,
  /** Stepped, and not finished yet. */
  RUNNING,
  /** The tolerance is met. */
  CONVERGED,
  /** The iterations ran out. Another run carries on from there. */
  ITERATION_LIMIT,
  /** Rounding stopped progress before the tolerance was certified. */
  STALLED,
  /** The iterates grew without bound. */
  DIVERGED,
  /** Cancelled or interrupted. */
  CANCELLED,
  /** No finite answer exists, as for separable classes without a penalty. */
  NO_FINITE_SOLUTION;

  static Outcome of(int code) {
    return values()[code];
  }

  /** {@return the library's name, such as "iteration limit"} */
  @Override
  public String toString() {
    return CApi.glmamp_outcome_name(ordinal());
  }
}
