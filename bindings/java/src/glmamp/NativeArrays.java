package glmamp;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Gives a design's arrays addresses that last as long as a scope: their own where possible, or else a copy's. */
record NativeArrays(Scope scope, Threads threads) {
  private static final int CHUNK_BYTES = 4 << 20;
  // A transposition goes by blocks of TILE rows and STRIP columns, whose cache lines are used up while they are cached.
  private static final int TILE = 64;
  private static final int STRIP = 1024;

  /** Writes {@code count} items, from the {@code first}, to the start of {@code target}. */
  private interface Writer {
    void write(ByteBuffer target, int first, int count);
  }

  long of(DoubleBuffer source) {
    return of(source, source.order(), Double.BYTES, (to, first, n) -> to.asDoubleBuffer().put(0, source, first, n));
  }

  long of(FloatBuffer source) {
    return of(source, source.order(), Float.BYTES, (to, first, n) -> to.asFloatBuffer().put(0, source, first, n));
  }

  long of(IntBuffer source) {
    return of(source, source.order(), Integer.BYTES, (to, first, n) -> to.asIntBuffer().put(0, source, first, n));
  }

  long of(LongBuffer source) {
    return of(source, source.order(), Long.BYTES, (to, first, n) -> to.asLongBuffer().put(0, source, first, n));
  }

  /** Copies columns of equal length to a column-major matrix. */
  long ofColumns(double[][] columns) {
    return copy(columns.length, columnBytes(columns[0].length), (to, first, count) -> {
      DoubleBuffer target = to.asDoubleBuffer();
      for (int j = first; j < first + count; j++) target.put(columns[j]);
    });
  }

  /** Copies rows of equal length to a column-major matrix, on which fits gain more than the transposition costs. */
  long ofRows(double[][] rows) {
    int columns = rows[0].length;
    int bytes = columnBytes(rows.length);
    long address = scope.allocate((long) columns * bytes);
    int rowTiles = ceiling(rows.length, TILE);
    int width = Math.min(STRIP, Integer.MAX_VALUE / bytes);
    forEach(Math.multiplyExact(rowTiles, ceiling(columns, width)), (long) columns * bytes, task -> {
      int left = task / rowTiles * width;
      int count = Math.min(width, columns - left);
      transpose(rows, task % rowTiles * TILE, left, count, view(address, left, count, bytes).asDoubleBuffer());
    });
    return address;
  }

  private static void transpose(double[][] rows, int top, int left, int count, DoubleBuffer target) {
    double[][] tile = Arrays.copyOfRange(rows, top, top + Math.min(TILE, rows.length - top));
    double[] piece = new double[tile.length];
    for (int j = 0; j < count; j++) {
      for (int i = 0; i < piece.length; i++) piece[i] = tile[i][left + j];
      target.put(j * rows.length + top, piece);
    }
  }

  private long of(Buffer source, ByteOrder order, int itemBytes, Writer writer) {
    long address = source.isDirect() && order == ByteOrder.nativeOrder() ? Bridge.address(source) : 0;
    if (address == 0 || address % itemBytes != 0) return copy(source.limit(), itemBytes, writer);
    scope.borrow(source);
    return address;
  }

  private long copy(int items, int itemBytes, Writer writer) {
    long address = scope.allocate((long) items * itemBytes);
    int perChunk = Math.max(1, CHUNK_BYTES / itemBytes);
    forEach(ceiling(items, perChunk), (long) items * itemBytes, chunk -> {
      int first = chunk * perChunk;
      int count = Math.min(perChunk, items - first);
      writer.write(view(address, first, count, itemBytes), first, count);
    });
    return address;
  }

  private void forEach(int tasks, long bytes, IntConsumer task) {
    (bytes > CHUNK_BYTES ? threads : Threads.ONE).forEach(tasks, task);
  }

  private static ByteBuffer view(long address, int first, int count, int itemBytes) {
    return Bridge.view(address + (long) first * itemBytes, count * itemBytes).order(ByteOrder.nativeOrder());
  }

  private static int columnBytes(int rows) {
    if (rows < 1 << 28) return rows * Double.BYTES;
    throw new IllegalArgumentException("the design has " + rows + " rows, but a double[][] must have fewer than 2^28");
  }

  private static int ceiling(int dividend, int divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
