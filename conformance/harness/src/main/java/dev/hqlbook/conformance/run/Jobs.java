package dev.hqlbook.conformance.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Works on several threads and reports in order. The thread that fills a gap does the reporting.
 */
public final class Jobs<T, R> {
  private final List<T> items;
  private final Function<T, R> work;
  private final Predicate<R> goOn;
  private final AtomicInteger next = new AtomicInteger();
  private final Map<Integer, R> early = new HashMap<>();
  private final List<R> reported = new ArrayList<>();
  private volatile boolean stopped;

  private Jobs(List<T> items, Function<T, R> work, Predicate<R> goOn) {
    this.items = items;
    this.work = work;
    this.goOn = goOn;
  }

  /**
   * Maps the items, and returns once no thread is at work any more.
   *
   * @param goOn hears one result at a time, in order; if it says no, that result is the last
   */
  public static <T, R> List<R> inOrder(
      List<T> items, int threads, Function<T, R> work, Predicate<R> goOn) {
    Jobs<T, R> jobs = new Jobs<>(items, work, goOn);
    CompletableFuture<?>[] workers = new CompletableFuture<?>[Math.min(threads, items.size())];
    for (int i = 0; i < workers.length; i++) {
      workers[i] = CompletableFuture.runAsync(jobs::drain, task -> new Thread(task, "job").start());
    }
    try {
      CompletableFuture.allOf(workers).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    return jobs.reported;
  }

  private void drain() {
    try {
      for (int i = next.getAndIncrement();
          i < items.size() && !stopped;
          i = next.getAndIncrement()) {
        report(i, work.apply(items.get(i)));
      }
    } catch (RuntimeException | Error e) {
      stopped = true;
      throw e;
    }
  }

  private synchronized void report(int index, R result) {
    early.put(index, result);
    while (!stopped) {
      R due = early.remove(reported.size());
      if (due == null) {
        return;
      }
      reported.add(due);
      stopped = !goOn.test(due);
    }
  }
}
