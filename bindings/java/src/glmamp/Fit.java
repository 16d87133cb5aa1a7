package glmamp;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A regression on its data. It minimises
 *
 * <pre>sum_i w_i loss(y_i, b0 + offset_i + x_i.b) + sum_j f_j (l1 |b_j| + l2 b_j^2 / 2).</pre>
 *
 * <p>Leave-one-out risks and inference are computed when they are first asked for. Change an option and {@link #run}
 * again to refit on the same design. {@link #model}, {@link #summary} and {@link #path} return plain data that outlives
 * the fit.
 */
public final class Fit extends Handle<Fit> implements FitOptions<Fit>, FitResults {
  private Fit() {
    super(new FitCalls());
  }

  /** {@return a builder with the default options: least squares with an intercept} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Replaces the response.
   *
   * @param y one value for each row; a classification loss takes any two labels, the larger as the positive class.
   *     The logistic loss reads values within [0, 1] as proportions, and values beside {@link #failures} as successes
   * @return this
   */
  public Fit response(double[] y) {
    return call(fit -> CApi.glmamp_fit_set_response(fit, y, y.length));
  }

  /**
   * Puts a penalty of your own in place of the options {@code l1}, {@code l2}, {@code lambda} and {@code alpha}.
   *
   * @param penalty the penalty, or null to remove it
   * @return this
   */
  public Fit customPenalty(ConvexFunction penalty) {
    return call(fit -> calls.setPenaltyCallbacks(fit, context(penalty)));
  }

  /**
   * Reports each iteration, on the thread that runs the fit.
   *
   * @param listener may read the fit's results or {@link #cancel} it; null removes it
   * @return this
   */
  public Fit onProgress(Consumer<? super Progress> listener) {
    return call(fit -> CApi.glmamp_fit_set_progress(
        fit, listener == null ? 0 : scope.context(new Callbacks.Monitor(listener, this::stop))));
  }

  /**
   * Takes one iteration.
   *
   * @return whether there is more to do
   * @throws NotConvergedException if the solver has ended without an answer
   */
  public boolean step() {
    return converge(fit -> calls.step(fit)).outcome() == Outcome.RUNNING;
  }

  /**
   * Fits a warm-started sequence of penalties, estimates the risk of each, and selects the best.
   *
   * @return this
   * @throws NotConvergedException if a point did not converge
   */
  public Fit runPath() {
    return converge(CApi::glmamp_fit_run_path);
  }

  /**
   * Makes a point of the last path the one that the results describe.
   *
   * @param point its index from 0, such as {@link #pathOneSe}
   * @return this
   */
  public Fit select(long point) {
    return call(fit -> CApi.glmamp_fit_select(fit, point));
  }

  /** {@return what is needed to predict, as serializable data} */
  public Model model() {
    return locked(fit -> model(intercept(), coefficients(), finalNullDirection(), scale(), objective(), outcome()));
  }

  /** {@return the points of the last path, as serializable data} */
  public List<PathPoint> path() {
    return locked(fit -> {
      double[] lambda = pathLambda();
      double[] l1 = pathL1();
      double[] l2 = pathL2();
      double[] loo = pathLoo();
      double[] looSe = pathLooSe();
      double[] misclassification = pathMisclassification();
      List<Model> models = pathModels(l1, l2);
      return IntStream.range(0, lambda.length)
          .mapToObj(k -> new PathPoint(lambda[k], l1[k], l2[k], loo[k], looSe[k], misclassification[k], models.get(k)))
          .toList();
    });
  }

  /** {@return the estimates with their standard errors, p-values and intervals, as serializable data} */
  public Summary summary() {
    return locked(fit -> {
      double[] estimates = estimates();
      double[] errors = standardErrors();
      double[] statistics = statistics();
      double[] p = pValues();
      double[] lower = intervalLower();
      double[] upper = intervalUpper();
      int first = coefficients().length - estimates.length;
      List<Summary.Term> terms = IntStream.range(0, estimates.length)
          .mapToObj(k -> new Summary.Term(first + k, estimates[k], errors[k], statistics[k], p[k], lower[k], upper[k]))
          .toList();
      return new Summary(terms, inferenceNote(), weightType());
    });
  }

  private List<Model> pathModels(double[] l1, double[] l2) {
    double[] intercepts = pathIntercept();
    double[] all = pathCoefficients();
    double[] scales = pathScale();
    double[] objectives = pathObjective();
    double[] outcomes = pathOutcome();
    int p = all.length / Math.max(1, intercepts.length);
    // A penalty settles the same coefficients whatever its size, so one point with it and one without speak for all.
    Map<Boolean, double[]> directions = new HashMap<>();
    return IntStream.range(0, intercepts.length)
        .mapToObj(k -> model(intercepts[k], Arrays.copyOfRange(all, k * p, (k + 1) * p),
            directions.computeIfAbsent(l1[k] + l2[k] > 0, penalised -> nullDirectionAt(k, l1, l2)), scales[k],
            objectives[k], Outcome.of((int) outcomes[k])))
        .toList();
  }

  /** Leaves the same point selected. */
  private double[] nullDirectionAt(int point, double[] l1, double[] l2) {
    if (outcome() == Outcome.CANCELLED || (l1() + l2() > 0) == (l1[point] + l2[point] > 0)) {
      return finalNullDirection();
    }
    int selected = IntStream.range(0, l1.length).filter(k -> l1[k] == l1() && l2[k] == l2()).findFirst().orElseThrow();
    try {
      return select(point).finalNullDirection();
    } finally {
      select(selected);
    }
  }

  /** An iterate on the way has none: it would cost a check at every step, and a callback cannot ask for one. */
  private double[] finalNullDirection() {
    boolean onTheWay = isInCallback() || outcome() == Outcome.RUNNING || outcome() == Outcome.CANCELLED;
    return onTheWay ? new double[0] : nullDirection();
  }

  private Model model(
      double intercept, double[] coefficients, double[] direction, double scale, double objective, Outcome outcome) {
    String loss = Objects.toString(given("loss"), Loss.SQUARE.toString());
    return new Model(loss, intercept, coefficients, direction, classes(), given("offset") != null, scale, objective,
        outcome, threads().most());
  }

  private Threads threads() {
    return given("threads") instanceof Double most ? new Threads(most.intValue()) : Threads.ALL;
  }

  @Override
  String failureDetail() {
    return "iterations: " + iterations();
  }

  /** Collects options for any number of fits. The library checks them when a fit is created. */
  public static final class Builder implements FitOptions<Builder> {
    private final Map<String, Consumer<Fit>> settings = new LinkedHashMap<>();

    private Builder() {}

    @Override
    public Builder set(String name, double value) {
      return remember(name, fit -> fit.set(name, value));
    }

    @Override
    public Builder set(String name, String value) {
      return remember(name, fit -> fit.set(name, value));
    }

    @Override
    public Builder set(String name, double[] values) {
      double[] copy = values.clone();
      return remember(name, fit -> fit.set(name, copy));
    }

    @Override
    public Builder unset(String name) {
      return remember(name, fit -> fit.unset(name));
    }

    /**
     * Puts a loss of your own in place of the option {@code loss}.
     *
     * @param loss the loss
     * @return this
     */
    public Builder customLoss(ConvexFunction loss) {
      return remember("loss", fit -> fit.customLoss(loss));
    }

    /**
     * As {@link Fit#customPenalty}.
     *
     * @param penalty the penalty
     * @return this
     */
    public Builder customPenalty(ConvexFunction penalty) {
      return remember("customPenalty", fit -> fit.customPenalty(penalty));
    }

    /**
     * As {@link Fit#onProgress}.
     *
     * @param listener called after each iteration
     * @return this
     */
    public Builder onProgress(Consumer<? super Progress> listener) {
      return remember("onProgress", fit -> fit.onProgress(listener));
    }

    /**
     * As {@link Fit#allowUnconverged}.
     *
     * @param allowed whether a fit that did not converge is returned
     * @return this
     */
    public Builder allowUnconverged(boolean allowed) {
      return remember("allowUnconverged", fit -> fit.allowUnconverged(allowed));
    }

    /**
     * Starts from a stored model. With that model's data and options, this gives its inference with little work.
     *
     * @param model the source of the coefficients and the intercept
     * @return this
     */
    public Builder startFrom(Model model) {
      double[] slopes = model.coefficients();
      return (slopes.length == 0 ? unset("start") : start(slopes)).startIntercept(model.intercept());
    }

    /**
     * {@return a fit that has not run yet, to step it or to cancel it from another thread}
     *
     * @param x the design
     * @param y the response
     */
    public Fit prepare(Design x, double[] y) {
      return create(x, y, fit -> {});
    }

    /**
     * {@return the converged fit}
     *
     * @param x the design
     * @param y the response
     * @throws NotConvergedException if there is no answer within the tolerance
     */
    public Fit fit(Design x, double[] y) {
      return create(x, y, Fit::run);
    }

    /**
     * {@return the converged fit}
     *
     * @param x an array for each row
     * @param y the response
     * @throws NotConvergedException if there is no answer within the tolerance
     */
    public Fit fit(double[][] x, double[] y) {
      return fit(Design.ofRows(x), y);
    }

    /**
     * {@return the fit at the best point of a path of penalties, as after {@link Fit#runPath}}
     *
     * @param x the design
     * @param y the response
     */
    public Fit fitPath(Design x, double[] y) {
      return create(x, y, Fit::runPath);
    }

    /**
     * {@return the fit at the best point of a path of penalties, as after {@link Fit#runPath}}
     *
     * @param x an array for each row
     * @param y the response
     */
    public Fit fitPath(double[][] x, double[] y) {
      return fitPath(Design.ofRows(x), y);
    }

    private Builder remember(String name, Consumer<Fit> setting) {
      settings.put(name, setting);
      return this;
    }

    private Fit create(Design x, double[] y, Consumer<Fit> action) {
      Fit fit = new Fit();
      try {
        settings.values().forEach(setting -> setting.accept(fit));
        fit.response(y).call(handle -> CApi.glmamp_fit_set_design(handle, x.open(fit.scope, fit.threads())));
        action.accept(fit);
        return fit;
      } catch (Throwable failure) {
        fit.close();
        throw failure;
      }
    }
  }
}
