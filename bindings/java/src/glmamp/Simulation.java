package glmamp;

/**
 * A seeded teacher-student problem. {@link #run} draws it, fits it and measures what the theory predicts.
 *
 * <pre>{@code
 * try (var simulation = new Simulation()) {
 *   double measured = simulation.match(theory).columns(1000).seed(1).run().mse();
 * }
 * }</pre>
 */
public final class Simulation extends Handle<Simulation> implements SimulationOptions<Simulation>, SimulationResults {
  /** Creates one with the default options. The option {@code ratio} must be set, or matched. */
  public Simulation() {
    super(new SimulationCalls());
  }

  /**
   * Puts a penalty of your own in place of the options {@code l1} and {@code l2}.
   *
   * @param penalty the penalty, which is given the label 0, or null to remove it
   * @return this
   */
  public Simulation customPenalty(ConvexFunction penalty) {
    return call(handle -> calls.setPenaltyCallbacks(handle, context(penalty)));
  }

  /**
   * Takes over the problem that a theory describes. The options {@code seed}, {@code threads} and {@code tol} stay.
   *
   * @param theory it may be closed afterwards
   * @return this
   */
  public Simulation match(StateEvolution theory) {
    return theory.locked(source -> call(handle -> CApi.glmamp_simulation_match(handle, source))
        .adopt(theory.customLoss(), theory.customPenalty()));
  }

  /**
   * Takes over the problem that a theory describes. The options {@code seed}, {@code threads} and {@code tol} stay.
   *
   * @param theory it may be closed afterwards
   * @return this
   */
  public Simulation match(RobustStateEvolution theory) {
    return theory.locked(source -> call(handle -> CApi.glmamp_simulation_match_robust(handle, source))
        .adopt(theory.customLoss(), null));
  }

  /**
   * Only draws the problem, for {@link #design}, {@link #y} and {@link #truth}.
   *
   * @return this
   */
  public Simulation draw() {
    return converge(CApi::glmamp_simulation_draw);
  }

  /** {@return the design that was drawn} */
  public Design design() {
    return locked(handle -> Design.dense((int) rows(), (int) columns(), Layout.COLUMN_MAJOR, x()));
  }

  /**
   * Measures any estimate of the problem that was drawn, such as a solver's iterate.
   *
   * @param coefficients the estimate
   * @return this
   */
  public Simulation measure(double[] coefficients) {
    return call(handle -> CApi.glmamp_simulation_measure(handle, coefficients, coefficients.length));
  }

  // The contexts that the library has copied end with the theory, so the simulation needs its own.
  private Simulation adopt(ConvexFunction loss, ConvexFunction penalty) {
    return customLoss(loss).customPenalty(penalty);
  }
}
