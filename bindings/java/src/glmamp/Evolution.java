package glmamp;

import java.util.Arrays;
import java.util.List;

/**
 * What both state evolutions offer: the fixed point ({@link #run}), the trajectory towards it, curves and planning.
 * Setting an option discards the results. Options and results that are named here go by the library's names.
 *
 * @param <S> the subclass
 */
public abstract class Evolution<S extends Evolution<S>> extends Handle<S> {
  private int curveLength;

  Evolution(Calls calls) {
    super(calls);
  }

  /**
   * Takes one sweep of the trajectory from the option {@code start}.
   *
   * @return whether the fixed point is still ahead
   */
  public final boolean step() {
    return converge(handle -> calls.step(handle)).outcome() == Outcome.RUNNING;
  }

  /**
   * Runs at each value of a numeric option, which keeps its own value. A point without an answer does not throw: see
   * {@link #curveOutcomes}.
   *
   * @param option such as "ratio" or "l1"
   * @param values its values
   * @return this, for {@link #curve}
   */
  public final S runCurve(String option, double... values) {
    return locked(handle -> {
      compute(same -> calls.runCurve(handle, option, values, values.length));
      curveLength = values.length;
      return self();
    });
  }

  /**
   * {@return a numeric result at each point of the last curve}
   *
   * @param result such as "mse"
   */
  public final double[] curve(String result) {
    return locked(handle -> fetch(curveLength, (same, out) -> calls.getCurve(handle, result, out, out.length)));
  }

  /** {@return the outcome at each point of the last curve} */
  public final List<Outcome> curveOutcomes() {
    return Arrays.stream(curve("outcome")).mapToObj(code -> Outcome.of((int) code)).toList();
  }

  /**
   * Sets an option to the value that minimises a result, and runs there.
   *
   * @param option "threshold" or, where there is a penalty, "l1", "l2" or "l1,l2"; the results of the same names then
   *     hold the best values
   * @param result such as "mse", "angle" or "test_error"
   * @return this
   */
  public final S minimize(String option, String result) {
    return converge(handle -> calls.minimize(handle, option, result));
  }

  /**
   * Sets the ratio n / p to the least at which a result is down to a target, and runs there.
   *
   * @param result such as "mse"
   * @param target the value to reach
   * @return this, whose results {@code ratio} and {@code sampleSize} hold the answer
   */
  public final S reach(String result, double target) {
    return converge(handle -> calls.reach(handle, result, target));
  }
}
