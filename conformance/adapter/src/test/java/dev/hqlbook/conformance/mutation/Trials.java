package dev.hqlbook.conformance.mutation;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.InProcessProvider;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs examples on one mutant after another, in memory, without a plan and with one. Each method
 * gives the failure that it met, if any.
 */
final class Trials {
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(2);
  private static final int SLOWDOWN = 10;
  private static final List<String> ENGINES = List.of(InProcessProvider.ENGINE_NAME, "planned");

  private final Book book = Book.read(Path.of("../../book"));
  private final Map<String, Duration> timeouts = new HashMap<>();
  private final Map<String, Engine> engines = new HashMap<>();

  List<Example> examples() {
    return book.examples();
  }

  /** The whole book up to its first failure, unless this JVM has run it already. */
  Optional<String> firstRun() {
    if (timeouts.isEmpty()) {
      for (Example example : examples()) {
        Result result = attempt(example);
        if (failed(result)) {
          return Optional.of(result.id() + "\n" + VerdictText.of(result));
        }
        Duration took = Duration.ofNanos(result.micros() * 1000);
        timeouts.put(example.id(), LEAST_TIMEOUT.plus(took.multipliedBy(SLOWDOWN)));
      }
    }
    return Optional.empty();
  }

  /** One example. A failure counts only if the example passes again without the mutant. */
  Optional<String> run(Example example) {
    if (timeouts.isEmpty()) {
      // What is computed once must not come from a mutant, or it would fail the later ones.
      MutantSwitch.off();
      firstRun().ifPresent(Trials::abandon);
      MutantSwitch.on();
    }
    Result result = attempt(example);
    if (result.verdict().kind() == Verdict.Kind.TIMEOUT) {
      // A busy machine can cause one timeout.
      replaceEngine();
      result = attempt(example);
    }
    if (!failed(result)) {
      return Optional.empty();
    }
    MutantSwitch.off();
    replaceEngine();
    Result control = attempt(example);
    if (failed(control)) {
      abandon(control.id() + "\n" + VerdictText.of(control));
    }
    return Optional.of(VerdictText.of(result));
  }

  private Result attempt(Example example) {
    Duration patient = Runner.DEFAULT_TIMEOUT;
    Duration timeout = MutantSwitch.isOn() ? timeouts.getOrDefault(example.id(), patient) : patient;
    Result result = null;
    for (String name : ENGINES) {
      EngineConfig config = book.config().engine(name);
      Engine engine =
          engines.computeIfAbsent(name, unstarted -> new InProcessEngine(config.environment()));
      result = new Runner(book, config, engine, timeout).run(example);
      if (failed(result)) {
        break;
      }
    }
    return result;
  }

  private static boolean failed(Result result) {
    return result.verdict().kind().failed();
  }

  /** A mutant may loop where nothing polls for a stop, and only Thread.stop ends that. */
  @SuppressWarnings({"deprecation", "removal"})
  private void replaceEngine() {
    engines.values().forEach(Engine::close);
    engines.clear();
    // Not getAllStackTraces: a mutant that recurses may be millions of frames deep.
    Thread[] threads = new Thread[2 * Thread.activeCount()];
    for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
      if (thread.getName().startsWith("hql") && !ends(thread)) {
        if (Runtime.version().feature() >= 20) {
          abandon("this Java cannot stop a thread");
        }
        thread.stop();
      }
    }
  }

  private static boolean ends(Thread thread) {
    try {
      thread.join(500);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }

  /** PIT then goes on in a new JVM. */
  private static void abandon(String why) {
    System.err.println("This JVM is spoilt: " + why);
    Runtime.getRuntime().halt(1);
  }
}
