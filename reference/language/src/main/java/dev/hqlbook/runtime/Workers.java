package dev.hqlbook.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Threads that do work ahead of the program's own, one for each core beyond the first. The work is
 * speculative: whatever it throws is dropped, and the caller then does that work again itself.
 */
public final class Workers implements AutoCloseable {
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final List<Thread> threads = new ArrayList<>();
  private final int most;
  private volatile boolean closed;

  /** At most {@code limit} threads, and at least one. None starts before it has work. */
  public Workers(int limit) {
    most = Math.max(1, Math.min(limit, Runtime.getRuntime().availableProcessors() - 1));
  }

  /** How many threads do the work, the caller's included. */
  public int width() {
    return most + 1;
  }

  /** Queues some work. */
  public <R> Task<R> submit(Supplier<R> work) {
    Task<R> task = new Task<>(work);
    queue.add(task);
    if (threads.size() < Math.min(most, queue.size() - 1)) {
      Thread thread = Guard.newHelper(this::serve);
      threads.add(thread);
      thread.start();
    }
    return task;
  }

  private void serve() {
    try {
      while (!closed) {
        queue.take().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Drops the work that is queued, and stops what is running at its next checkpoint. */
  @Override
  public void close() {
    closed = true;
    queue.clear();
    for (Thread thread : threads) {
      Guard.cancel(thread);
      queue.add(() -> {});
    }
  }

  /** Work that the first free thread does. */
  public final class Task<R> implements Runnable {
    private final Supplier<R> work;
    private final CompletableFuture<@Nullable R> result = new CompletableFuture<>();

    private Task(Supplier<R> work) {
      this.work = work;
    }

    @Override
    public void run() {
      R made = null;
      try {
        made = result.isDone() ? null : work.get();
      } catch (RuntimeException | VirtualMachineError metAgainByTheCaller) {
        // The result stays null.
      } finally {
        result.complete(made);
      }
    }

    /** The result, or null if the work threw. Meanwhile the caller does other queued work. */
    public @Nullable R await() {
      while (!result.isDone()) {
        Runnable other = queue.poll();
        if (other == null) {
          break;
        }
        other.run();
      }
      return result.join();
    }

    /** Says that the result is not wanted, so that the work need not begin. */
    public void cancel() {
      result.complete(null);
    }
  }
}
