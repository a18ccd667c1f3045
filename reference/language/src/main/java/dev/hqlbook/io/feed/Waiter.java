package dev.hqlbook.io.feed;

import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Blocks a program until input arrives or a timer is due. Every wait goes through this class, which
 * first flushes all buffered output. See {@code book/io/finite-or-live.md}.
 */
public final class Waiter {
  /** Something that buffers output, or has work to do at a set time. */
  public interface Pending {
    /** Writes out what it holds. A failure must name its own place, not that of the waiter. */
    void flush();

    /** Follows a flush when the program is about to wait. */
    default void idle() {}

    /** Looks whether its files are still at their paths. It is called about twice a second. */
    default void watch() {}

    /** When {@link #fire} is next due, in epoch milliseconds. */
    default long deadline() {
      return Wait.NEVER;
    }

    /** Does what has fallen due, and moves the deadline on. */
    default void fire(long now) {}
  }

  /** A program too busy to wait still flushes this often. */
  private static final long FLUSH_MILLIS = 100;

  /** With a host that ends each wait in half a second, a rotation is seen within one. */
  private static final long WATCH_MILLIS = 400;

  private final Host host;
  private final List<Pending> pending = new CopyOnWriteArrayList<>();
  private final AtomicLong bytesRead = new AtomicLong();
  private @Nullable LongConsumer progress;
  private long flushed;
  private long watched;

  public Waiter(Host host) {
    this.host = host;
  }

  public void add(Pending one) {
    pending.add(one);
  }

  public void remove(Pending one) {
    pending.remove(one);
  }

  /** Tells the listener, about twice a second, how many bytes of input have been read. */
  public void onProgress(LongConsumer listener) {
    progress = listener;
  }

  /** Counts bytes of input. Any thread may call it. */
  void noteRead(int count) {
    bytesRead.addAndGet(count);
  }

  /** Flushes all buffered output. */
  public void flush() {
    flushed = host.now();
    if (Math.abs(flushed - watched) >= WATCH_MILLIS) {
      watched = flushed;
      if (progress != null) {
        progress.accept(bytesRead.get());
      }
      for (Pending one : pending) {
        one.watch();
      }
    }
    // Again if a flush has reported a fault, as that report is now buffered.
    for (int known = -1; pending.size() > known; ) {
      known = pending.size();
      for (Pending one : pending) {
        one.flush();
      }
    }
  }

  /** Does what is due without waiting. Inputs call it for each block, and sinks between values. */
  public void tick() {
    long now = host.now();
    fire(now);
    if (Math.abs(now - flushed) >= FLUSH_MILLIS) {
      flush();
    }
  }

  /**
   * Flushes, and waits until input may have come, a file may have changed or a timer has fired.
   *
   * @throws Stopped if the host asks the program to end
   */
  public void await(boolean input, boolean files) {
    flush();
    long deadline = Wait.NEVER;
    for (Pending one : pending) {
      one.idle();
      deadline = Math.min(deadline, one.deadline());
    }
    if (!host.stopRequested()) {
      host.await(new Wait(input, files, deadline));
    }
    if (host.stopRequested()) {
      throw new Stopped();
    }
    fire(host.now());
  }

  private void fire(long now) {
    for (Pending one : pending) {
      if (one.deadline() <= now) {
        one.fire(now);
      }
    }
  }
}
