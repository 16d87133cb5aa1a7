/**
 * High-dimensional regression: fit, predict the error, and trust the intervals.
 *
 * <pre>{@code
 * try (Fit fit = Fit.builder().loss(Loss.LOGISTIC).lambda(0.01).fit(x, y)) {
 *   double[] probabilities = fit.model().predict(newX);
 * }
 * }</pre>
 *
 * <p>{@link glmamp.Fit} fits, tunes and tests a model, and {@link glmamp.Model} stores it.
 * {@link glmamp.StateEvolution} and {@link glmamp.RobustStateEvolution} predict a fit's error before it runs, and
 * {@link glmamp.Simulation} checks them.
 */
package glmamp;
