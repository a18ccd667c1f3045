package dev.hqlbook.conformance.engine.memory;

import static dev.hqlbook.conformance.ToyBook.example;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Verdict.Kind;
import dev.hqlbook.host.Host;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeapBudgetTest {
  private final AtomicInteger bystanderRuns = new AtomicInteger();
  private final Semaphore bystanderStopped = new Semaphore(0);

  /** In its first run the bystander lasts until it is stopped, and the hog at least as long. */
  private int program(List<String> arguments, Host host) {
    boolean hog = arguments.contains("hog");
    if (!hog && bystanderRuns.incrementAndGet() > 1) {
      return 0;
    }
    byte[] held = new byte[hog ? 128 << 20 : 1];
    while (!host.stopRequested()) {
      Thread.onSpinWait();
    }
    if (hog) {
      bystanderStopped.acquireUninterruptibly();
    } else {
      bystanderStopped.release(2);
    }
    return 143 + held[0];
  }

  @Test
  void aProgramThatFillsTheHeapFailsAlone() {
    Book book = ToyBook.of(example("hog", "") + example("bystander", "")).read();
    System.gc();
    Engine engine = new InProcessEngine(this::program, Map.of(), new HeapBudget(32 << 20));
    try (Runner runner =
        new Runner(book, book.config().engine("reference"), engine, Runner.DEFAULT_TIMEOUT)) {
      assertEquals(
          List.of(Kind.FLOOD, Kind.PASSED),
          runner.run(book.examples(), 2, result -> true).stream()
              .map(r -> r.verdict().kind())
              .toList());
    }
    assertEquals(2, bystanderRuns.get());
  }
}
