package dev.hqlbook.conformance.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a program's requests, which come one at a time. A write to a pipe has no timeout, so a
 * long one is left to a thread. A short one is the caller's, since waking that thread costs more
 * than the write; it blocks only if the program has answered requests that it never read.
 */
final class RequestWriter {
  /** Fits an empty pipe on any system. */
  private static final int SHORT = 4000;

  private static final long WATCH_MILLIS = 200;

  private final Runnable kill;
  private final BlockingQueue<byte[]> queue = new LinkedBlockingQueue<>();

  /** How many of the queued lines are not yet written whole. */
  private final AtomicInteger unwritten = new AtomicInteger();

  private volatile @Nullable OutputStream pipe;

  /** While the caller writes, whether that has taken too long. */
  private volatile @Nullable BooleanSupplier overdue;

  /** {@code kill} ends the program, and with it a write that is stuck. */
  RequestWriter(Runnable kill) {
    this.kill = kill;
  }

  /** Writes a line, or sees that it will be. Gives false if that alone outlasted the time. */
  boolean write(byte[] line, long nanos) {
    OutputStream open = pipe;
    if (open == null || line.length > SHORT || unwritten.get() > 0) {
      unwritten.incrementAndGet();
      queue.add(line);
      return true;
    }
    long start = System.nanoTime();
    BooleanSupplier late = () -> System.nanoTime() - start > nanos;
    overdue = late;
    try {
      writeLine(open, line);
      return true;
    } catch (IOException e) {
      // Unless it was killed for this, the program's exit status tells the rest.
      return !late.getAsBoolean();
    } finally {
      overdue = null;
    }
  }

  /** The thread's work: the queued lines, and a watch on the caller's write. */
  void serve(OutputStream input) throws IOException, InterruptedException {
    pipe = input;
    while (true) {
      byte[] line = queue.poll(WATCH_MILLIS, MILLISECONDS);
      BooleanSupplier late = overdue;
      if (line != null) {
        writeLine(input, line);
        unwritten.decrementAndGet();
      } else if (late != null && late.getAsBoolean()) {
        kill.run();
      }
    }
  }

  private static void writeLine(OutputStream input, byte[] line) throws IOException {
    input.write(line);
    input.write('\n');
    input.flush();
  }
}
