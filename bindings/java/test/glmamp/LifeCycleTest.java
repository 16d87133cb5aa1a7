package glmamp;

import static glmamp.Problems.X;
import static glmamp.Problems.Y;
import static glmamp.Problems.assertFails;
import static glmamp.Problems.assertFit;
import static glmamp.Problems.precise;
import static glmamp.Problems.slow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Callbacks, cancelling, threads and closing. */
@Timeout(60)
class LifeCycleTest {
  private static Fit prepareSlow() {
    return slow().prepare(Design.ofRows(X), Y);
  }

  @Test
  void customLossAndPenalty() {
    assertFit(precise().customLoss(Problems.SQUARE).l1(1).fit(X, Y), 3, 1.75, 0.25);
    assertFit(precise().customPenalty(Problems.LASSO).fit(X, Y), 3, 1.75, 0.25);
  }

  @Test
  void theLastLossThatWasSetCounts() {
    Fit fit = precise().loss(Loss.POISSON).prepare(Design.ofRows(X), Y).customLoss(Problems.SQUARE).run();
    assertEquals(5.5, fit.model().predict(X)[0], 1e-4);
    assertFit(fit.response(new double[] {4, 4, 1, 1}).loss(Loss.POISSON).run(), Math.log(2), Math.log(2), 0);
  }

  @Test
  void whatACallbackThrowsReachesTheCaller() {
    RuntimeException thrown = new ArithmeticException();
    Design broken = Design.operator(4, 2, v -> { throw thrown; }, u -> { throw thrown; });
    assertSame(thrown, assertThrows(ArithmeticException.class, () -> precise().fit(broken, Y)));
    Fit fit = prepareSlow().onProgress(progress -> { throw thrown; });
    assertSame(thrown, assertThrows(ArithmeticException.class, fit::run));
    assertFit(fit.onProgress(null).run(), 3, 1.75, 0.25);
  }

  @Test
  void theLibraryChecksWhatACallbackReturns() {
    ConvexFunction steep = new ConvexFunction() {
      @Override
      public double value(double label, double point) {
        return 0;
      }

      @Override
      public Prox prox(double label, double point, double step) {
        return new Prox(point, 2);
      }
    };
    assertFails(GlmampException.class, "slope in [0, 1]", () -> precise().customLoss(steep).fit(X, Y));
  }

  @Test
  void reportsEachIteration() {
    List<Progress> seen = new ArrayList<>();
    try (Fit fit = slow().onProgress(seen::add).fit(X, Y)) {
      assertArrayEquals(fit.objectiveHistory(), seen.stream().mapToDouble(Progress::objective).toArray());
      assertEquals(new Progress(fit.iterations(), fit.objective(), fit.certificate()), seen.get(seen.size() - 1));
    }
  }

  @Test
  void aCancelledFitCarriesOn() {
    Fit fit = prepareSlow();
    fit.cancel();
    assertThrows(CancellationException.class, fit::run);
    fit.onProgress(progress -> {
      if (fit.iterations() == 3) fit.cancel();
    });
    assertThrows(CancellationException.class, fit::run);
    assertEquals(Outcome.CANCELLED, fit.outcome());
    assertEquals(3, fit.iterations());
    assertFit(fit.run(), 3, 1.75, 0.25);
  }

  /** Stops a fit that would run for hours, from inside its iterations: it has no progress listener. */
  private static void assertStops(BiConsumer<Fit, Thread> stop, boolean interrupted) throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    ConvexFunction dawdling = new ConvexFunction() {
      @Override
      public double value(double label, double point) {
        started.countDown();
        LockSupport.parkNanos(1_000_000);
        return Problems.SQUARE.value(label, point);
      }

      @Override
      public Prox prox(double label, double point, double step) {
        return Problems.SQUARE.prox(label, point, step);
      }
    };
    try (Fit fit = prepareSlow().customLoss(dawdling).damping(0.9999999).maxIterations(1_000_000_000)) {
      FutureTask<Boolean> task = new FutureTask<>(() -> {
        assertInstanceOf(CancellationException.class, assertThrows(RuntimeException.class, fit::run));
        return Thread.interrupted();
      });
      Thread thread = new Thread(task);
      thread.start();
      started.await();
      stop.accept(fit, thread);
      assertEquals(interrupted, task.get());
    }
  }

  @Test
  void anotherThreadStopsARun() throws Exception {
    assertStops((fit, thread) -> fit.cancel(), false);
    assertStops((fit, thread) -> fit.close(), false);
    assertStops((fit, thread) -> thread.interrupt(), true);
  }

  @Test
  void aCallbackCannotChangeOrCloseItsFit() {
    Fit fit = prepareSlow();
    assertFails(IllegalStateException.class, "callbacks", () -> fit.onProgress(progress -> fit.close()).run());
    assertFails(IllegalStateException.class, "callbacks", () -> fit.onProgress(progress -> fit.l1(2)).run());
    assertFit(fit.onProgress(null).run(), 3, 1.75, 0.25);
  }

  @Test
  void useAfterCloseIsAnException() {
    Fit fit = precise().fit(X, Y);
    Model model = fit.model();
    fit.close();
    fit.close();
    fit.cancel();
    for (Runnable use : List.<Runnable>of(fit::run, fit::coefficients, fit::model, fit::outcome, () -> fit.l1(1))) {
      assertFails(IllegalStateException.class, "closed", use::run);
    }
    assertEquals(5.5, model.predict(X)[0], 1e-5);
  }

  private static void abandon(CountDownLatch freed) {
    Fit fit = prepareSlow();
    fit.scope.own(1, address -> freed.countDown());
    fit.onProgress(progress -> fit.objective()).run();
  }

  @Test
  void anAbandonedFitIsFreedThoughItsCallbackRefersToIt() throws InterruptedException {
    CountDownLatch freed = new CountDownLatch(1);
    abandon(freed);
    System.gc();
    assertTrue(freed.await(30, TimeUnit.SECONDS));
  }

  @Test
  void threadsShareADesign() {
    Design design = Design.ofRows(X);
    IntStream.range(0, 200).parallel().forEach(k ->
        assertFit(precise().l1(k / 100.0).fit(design, Y), 3, 2 - k / 400.0, 0.5 - k / 400.0));
  }
}
