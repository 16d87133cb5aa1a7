package glmamp;

import java.util.Objects;
import java.util.function.DoubleBinaryOperator;

/**
 * The state evolution of Gerbelot, Abbara and Krzakala: the error of a fit without an intercept, for any loss and
 * penalty, on a large rotationally invariant design.
 *
 * <pre>{@code
 * try (var theory = new StateEvolution()) {
 *   double mse = theory.ratio(0.5).density(0.1).noiseVariance(0.01).l1(0.1).run().mse();
 * }
 * }</pre>
 */
public final class StateEvolution extends Evolution<StateEvolution>
    implements EvolutionOptions<StateEvolution>, EvolutionResults {
  private volatile ConvexFunction customPenalty;

  /** Creates one with the default options. The option {@code ratio} must be set. */
  public StateEvolution() {
    super(new EvolutionCalls());
  }

  /**
   * Puts a penalty of your own in place of the options {@code l1} and {@code l2}.
   *
   * @param penalty the penalty, which is given the label 0, or null to remove it
   * @return this
   */
  public StateEvolution customPenalty(ConvexFunction penalty) {
    call(handle -> calls.setPenaltyCallbacks(handle, context(penalty)));
    customPenalty = penalty;
    return this;
  }

  /**
   * Takes the options {@code ratio}, {@code columns}, {@code spectrum} and {@code eigenvalues} from a matrix.
   *
   * @param x the matrix, which is not kept
   * @return this
   */
  public StateEvolution design(Design x) {
    try (Scope borrowed = new Scope()) {
      return call(handle -> CApi.glmamp_evolution_set_design(handle, x.open(borrowed, Threads.ALL)));
    }
  }

  /**
   * {@return the mean of a function over the coefficients, after a run or a step}
   *
   * @param function of the truth and the estimate
   */
  public double meanOverCoefficients(DoubleBinaryOperator function) {
    return expect("coefficients", function);
  }

  /**
   * {@return the mean of a function over the training rows, after a run or a step}
   *
   * @param function of the true and the fitted linear predictor
   */
  public double meanOverPredictors(DoubleBinaryOperator function) {
    return expect("predictors", function);
  }

  /**
   * {@return the ratio n / p below which the maximum-likelihood estimate does not exist} It is that of the options'
   * teacher and noise, and may be infinite.
   *
   * @param signalVariance the variance of the true linear predictor
   */
  public double separationRatio(double signalVariance) {
    return fetch(1, (handle, out) -> CApi.glmamp_evolution_separation_ratio(handle, signalVariance, out))[0];
  }

  /**
   * {@return the ratio n / p above which the lasso recovers a sparse truth, as l1 and the noise vanish} With the option
   * {@code lower} or {@code upper} at 0, the signs are known.
   *
   * @param density the fraction of true coefficients that are not 0
   */
  public double recoveryRatio(double density) {
    return fetch(1, (handle, out) -> CApi.glmamp_evolution_recovery_ratio(handle, density, out))[0];
  }

  ConvexFunction customPenalty() {
    return customPenalty;
  }

  private double expect(String over, DoubleBinaryOperator function) {
    try (Scope borrowed = new Scope()) {
      long context = borrowed.context(new Callbacks.Values(Objects.requireNonNull(function)));
      return fetch(1, (handle, out) -> CApi.glmamp_evolution_expect(handle, over, context, out))[0];
    }
  }
}
