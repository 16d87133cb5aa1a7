package glmamp;

import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;

/**
 * A computation with options and results, held in native memory.
 *
 * <p>Close it when done; one that becomes unreachable is freed in time. Calls from several threads take turns, except
 * for {@link #cancel} and {@link #close}, which stop a run. So does {@link Thread#interrupt}, whose flag stays set. A
 * stopped run throws {@link CancellationException}. After any exception, the handle is still usable.
 *
 * @param <S> the subclass
 */
public abstract class Handle<S extends Handle<S>> implements Options<S>, Results, AutoCloseable {
  final Calls calls;
  final Scope scope = new Scope();

  private final long pointer;
  private final ReentrantLock lock = new ReentrantLock();
  // The options that are set, with their values unless they are vectors: the library has no getters for them.
  private final Map<String, Object> given = new HashMap<>();
  private volatile boolean closed;
  private volatile boolean cancelRequested;
  private int callsUnderWay;
  private boolean stopped;
  private boolean unconvergedAllowed;
  private ConvexFunction customLoss;

  Handle(Calls calls) {
    this.calls = calls;
    pointer = scope.own(calls.create(), calls::destroy);
    call(handle -> calls.setInterrupt(handle, scope.context(new Callbacks.Monitor(null, this::stop))));
  }

  @Override
  public final S set(String name, double value) {
    return change(name, value, handle -> calls.setNumber(handle, name, value));
  }

  @Override
  public final S set(String name, String value) {
    change(name, value, handle -> calls.setText(handle, name, value));
    return name.equals("loss") && customLoss() != null ? customLoss(null) : self();
  }

  @Override
  public final S set(String name, double[] values) {
    Objects.requireNonNull(values, name);
    return change(name, true, handle -> calls.setVector(handle, name, values, values.length));
  }

  @Override
  public final S unset(String name) {
    return change(name, null, handle -> calls.unset(handle, name));
  }

  /**
   * Puts a loss of your own in place of the option {@code loss}, until that is set again.
   *
   * @param loss the loss, or null to remove it
   * @return this
   */
  public final S customLoss(ConvexFunction loss) {
    return locked(handle -> {
      call(same -> calls.setLossCallbacks(handle, context(loss)));
      customLoss = loss;
      return loss == null ? self() : unset("loss");
    });
  }

  /**
   * Lets a run that did not converge return. Check {@link #outcome} then.
   *
   * @param allowed whether to return instead of throwing {@link NotConvergedException}; the default is false
   * @return this
   */
  public final S allowUnconverged(boolean allowed) {
    return locked(handle -> {
      unconvergedAllowed = allowed;
      return self();
    });
  }

  /**
   * Computes the results.
   *
   * @return this
   * @throws NotConvergedException if there is no answer within the tolerance
   * @throws CancellationException if the run was cancelled or its thread interrupted
   */
  public final S run() {
    return converge(handle -> calls.run(handle));
  }

  /** Stops the run or step under way, or else the next, within about 50 ms. Any thread may call it. */
  public final void cancel() {
    cancelRequested = true;
  }

  /** {@return how the last run or step ended} */
  public final Outcome outcome() {
    return locked(handle -> Outcome.of(calls.outcome(handle)));
  }

  /** {@return whether the outcome is {@link Outcome#CONVERGED}} */
  public final boolean converged() {
    return outcome() == Outcome.CONVERGED;
  }

  @Override
  public final double number(String name) {
    return fetch(1, (handle, out) -> calls.getNumber(handle, name, out))[0];
  }

  @Override
  public final String text(String name) {
    return locked(handle -> {
      String[] text = {null};
      // A missing text comes without a status. Before a run, that is a call out of order.
      int failure = outcome() == Outcome.NOT_STARTED ? CApi.GLMAMP_INVALID_STATE : CApi.GLMAMP_INVALID_ARGUMENT;
      call(same -> (text[0] = calls.getText(handle, name)) == null ? failure : CApi.GLMAMP_OK);
      return text[0];
    });
  }

  @Override
  public final double[] vector(String name) {
    return locked(handle -> {
      long[] length = {0};
      call(same -> calls.getLength(handle, name, length));
      return fetch(Checks.arrayLength(name, length[0]), (same, out) -> calls.getVector(handle, name, out, out.length));
    });
  }

  /**
   * Frees the native memory, after stopping a run on another thread. Any later use throws
   * {@link IllegalStateException}; closing again does nothing.
   */
  @Override
  public final void close() {
    if (lock.isHeldByCurrentThread()) throw new IllegalStateException(name() + " cannot be closed from its callbacks");
    closed = true;
    lock.lock();
    try {
      scope.close();
    } finally {
      lock.unlock();
    }
  }

  /** Says more on why the last run has no answer. */
  String failureDetail() {
    return text("reason");
  }

  /** A C call that fills an array. */
  interface Getter {
    int get(long handle, double[] out);
  }

  /** The only way to the pointer, which stays valid until the body returns. */
  final <T> T locked(LongFunction<T> body) {
    lock.lock();
    try {
      if (closed && lock.getHoldCount() == 1) throw new IllegalStateException(name() + " is closed");
      return body.apply(pointer);
    } finally {
      lock.unlock();
      Reference.reachabilityFence(this);
    }
  }

  /** Makes a C call and checks its status. */
  final S call(LongToIntFunction function) {
    return locked(handle -> {
      scope.checkBorrowed();
      stopped = false;
      int status;
      callsUnderWay++;
      try {
        status = function.applyAsInt(handle);
      } finally {
        callsUnderWay--;
      }
      if (stopped && (status != CApi.GLMAMP_OK || outcome() == Outcome.CANCELLED)) throw cancellation();
      Checks.status(status, () -> calls.message(handle));
      return self();
    });
  }

  /** Makes a C call that may take long, and returns the outcome. */
  final Outcome compute(LongToIntFunction function) {
    return locked(handle -> {
      if (stop()) throw cancellation();
      try {
        return call(function).outcome();
      } finally {
        cancelRequested = false;
      }
    });
  }

  /** Makes a C call that must end with an answer, or with more steps to take. */
  final S converge(LongToIntFunction function) {
    return locked(handle -> {
      Outcome outcome = compute(function);
      if (outcome == Outcome.CONVERGED || outcome == Outcome.RUNNING || unconvergedAllowed) return self();
      throw new NotConvergedException(outcome, failureDetail());
    });
  }

  final double[] fetch(int length, Getter getter) {
    double[] out = new double[length];
    call(handle -> getter.get(handle, out));
    return out;
  }

  final boolean isInCallback() {
    return locked(handle -> callsUnderWay > 0);
  }

  /** Answers the library's question whether to stop. */
  final boolean stop() {
    stopped = cancelRequested || closed || Thread.currentThread().isInterrupted();
    return stopped;
  }

  final long context(ConvexFunction function) {
    return function == null ? 0 : scope.context(new Callbacks.Convex(function));
  }

  final ConvexFunction customLoss() {
    return locked(handle -> customLoss);
  }

  /** Returns null for an option that is not set. */
  final Object given(String name) {
    return locked(handle -> given.get(name));
  }

  private S change(String name, Object value, LongToIntFunction function) {
    return locked(handle -> {
      call(function);
      given.put(name, value);
      return self();
    });
  }

  private CancellationException cancellation() {
    cancelRequested = false;
    return new CancellationException(name() + " was cancelled");
  }

  private String name() {
    return "the " + getClass().getSimpleName();
  }

  @SuppressWarnings("unchecked") // each subclass passes itself as S
  final S self() {
    return (S) this;
  }
}
