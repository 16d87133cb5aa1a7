package glmamp;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Owns native resources, and releases them in reverse order when it is closed or becomes unreachable. */
final class Scope implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  // How far the copies have grown since they last caused a collection.
  private static final AtomicLong RECENT_BYTES = new AtomicLong();

  private final List<Object> callbacks = new ArrayList<>();
  private final List<Buffer> borrowed = new ArrayList<>();
  private final Deque<Runnable> releases = new ConcurrentLinkedDeque<>();
  private final Cleaner.Cleanable cleanable = CLEANER.register(this, runAll(releases));

  private static Runnable runAll(Deque<Runnable> releases) {
    return () -> releases.forEach(Runnable::run);
  }

  /** Takes over what a native allocation returned. */
  long own(long address, LongConsumer release) {
    if (address == 0) throw new GlmampException("out of memory");
    releases.push(() -> release.accept(address));
    return address;
  }

  /** Keeps a direct buffer reachable while the library reads it. */
  void borrow(Buffer buffer) {
    borrowed.add(buffer);
    checkBorrowed();
  }

  /** A buffer from a memory segment is freed with its arena, reachable or not. Reading it then throws. */
  void checkBorrowed() {
    for (Buffer buffer : borrowed) {
      if (buffer.limit() == 0) continue;
      if (buffer instanceof DoubleBuffer doubles) doubles.get(0);
      if (buffer instanceof FloatBuffer floats) floats.get(0);
      if (buffer instanceof IntBuffer ints) ints.get(0);
      if (buffer instanceof LongBuffer longs) longs.get(0);
    }
  }

  /** Returns the context under which the library calls an object of {@link Callbacks}. */
  long context(Object callback) {
    callbacks.add(callback);
    return own(Bridge.reference(callback), Bridge::release);
  }

  long allocate(long bytes) {
    // The collector does not see this memory, and might never come to the scopes that were left open.
    if (RECENT_BYTES.get() > Runtime.getRuntime().maxMemory()) {
      RECENT_BYTES.set(0);
      System.gc();
    }
    RECENT_BYTES.addAndGet(bytes);
    return own(Bridge.allocate(bytes), address -> {
      Bridge.free(address);
      RECENT_BYTES.updateAndGet(recent -> Math.max(0, recent - bytes));
    });
  }

  @Override
  public void close() {
    cleanable.clean();
    callbacks.clear();
    borrowed.clear();
    Reference.reachabilityFence(this);
  }
}
