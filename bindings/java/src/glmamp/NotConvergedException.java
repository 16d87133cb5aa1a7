package glmamp;

/** A run that ended without an answer. {@link Handle#allowUnconverged} turns it off. */
public final class NotConvergedException extends GlmampException {
  private static final long serialVersionUID = 1;

  /** How the run ended. */
  private final Outcome outcome;

  NotConvergedException(Outcome outcome, String detail) {
    super("did not converge: " + outcome + (detail.isEmpty() ? "" : " (" + detail + ")"));
    this.outcome = outcome;
  }

  /** {@return how the run ended} */
  public Outcome outcome() {
    return outcome;
  }
}
