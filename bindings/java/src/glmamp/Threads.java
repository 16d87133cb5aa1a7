package glmamp;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The option {@code threads}, which also bounds the work that is done in Java. 0 is one for each core. */
record Threads(int most) {
  static final Threads ALL = new Threads(0);
  static final Threads ONE = new Threads(1);

  /** Runs the tasks from 0 to {@code count}, in no more shares than there may be threads. */
  void forEach(int count, IntConsumer task) {
    int shares = Math.min(count, most == 0 ? Runtime.getRuntime().availableProcessors() : most);
    IntStream range = IntStream.range(0, shares);
    (shares > 1 ? range.parallel() : range).forEach(share -> {
      int end = (int) ((share + 1L) * count / shares);
      for (int k = (int) ((long) share * count / shares); k < end; k++) task.accept(k);
    });
  }
}
