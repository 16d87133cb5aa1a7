package glmamp;

/**
 * The state evolution of Donoho and Montanari: the error of a robust fit without a penalty, on a large Gaussian design.
 *
 * <pre>{@code
 * try (var theory = new RobustStateEvolution()) {
 *   double best = theory.ratio(5).loss(Loss.HUBER).noise(Noise.STUDENT).minimize("threshold", "mse").threshold();
 * }
 * }</pre>
 */
public final class RobustStateEvolution extends Evolution<RobustStateEvolution>
    implements RobustEvolutionOptions<RobustStateEvolution>, RobustEvolutionResults {
  /** Creates one with the default options. The option {@code ratio} must be set. */
  public RobustStateEvolution() {
    super(new RobustEvolutionCalls());
  }

  /**
   * {@return a function's value at each point}
   *
   * @param function of tau^2, at any time: "variance_map" or "b"; of a residual, after a run or a step:
   *     "effective_score", "residual_cdf", "residual_density", "adjusted_residual_cdf" or "adjusted_residual_density"
   * @param points where to evaluate it
   */
  public double[] evaluate(String function, double... points) {
    return fetch(points.length, (handle, out) ->
        CApi.glmamp_robust_evolution_evaluate(handle, function, points, points.length, out, out.length));
  }
}
