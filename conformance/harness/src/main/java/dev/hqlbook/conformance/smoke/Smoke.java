package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Engines;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Verdict;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Checks an engine's connection, from the most basic fault to the most subtle ({@code
 * book/harness/engines.md}).
 */
public final class Smoke {
  /**
   * The examples tried for each topic. One pass is enough, since an unfinished engine fails some.
   */
  private static final int TRIES = 5;

  private static final String PROBE = "smoke-files/bytes";
  private static final String EMPTY_DIRECTORY = "smoke-empty/";
  private static final Bytes AWKWARD = Bytes.of(new byte[] {0, '\r', '\n', -1, -61, '"'});

  private final Engine engine;
  private final Runner runner;
  private final Duration timeout;
  private final Consumer<Finding> listener;

  private Smoke(Engine engine, Runner runner, Duration timeout, Consumer<Finding> listener) {
    this.engine = engine;
    this.runner = runner;
    this.timeout = timeout;
    this.listener = listener;
  }

  /** Checks the engine with a few of the book's examples, and reports each finding as it comes. */
  public static void check(
      Book book, EngineConfig config, Duration timeout, Consumer<Finding> listener) {
    try (Engine engine = Engines.open(config)) {
      if (engine instanceof PortEngine port) {
        Finding health = new ProtocolChecks(port, timeout).health();
        listener.accept(health);
        if (!health.holds()) {
          return;
        }
      }
      try (Runner runner = new Runner(book, config, engine, timeout)) {
        new Smoke(engine, runner, timeout, listener).run();
      }
    }
  }

  private void run() {
    Set<String> features = runner.info().features();
    if (engine instanceof PortEngine port) {
      ProtocolChecks protocol = new ProtocolChecks(port, timeout);
      listener.accept(protocol.operations(features));
      protocol.protocolFindings().forEach(listener);
    }
    if (samples(Topic.OUTPUT).isEmpty()) {
      String name = runner.book().config().command();
      Topic throughShell = Topic.throughShell(name);
      if (samples(throughShell).isEmpty()) {
        throw new BookException(
            runner.book().config().dialect().shell() == null
                ? "smoke needs an example that prints, with no file and no feature"
                : "smoke needs a command engine, and a line `$ " + name + " …` that prints");
      }
      examine(throughShell);
      return;
    }
    Optional<Example> working = examine(Topic.OUTPUT);
    if (working.isPresent()) {
      checkFiles(working.get());
      Topic.others(features).forEach(this::examine);
    }
  }

  private List<Example> samples(Topic topic) {
    return runner.book().examples().stream()
        .filter(example -> example.skip() == null)
        .filter(example -> runner.info().features().containsAll(example.needs()))
        .filter(topic.shownBy())
        .limit(TRIES)
        .toList();
  }

  /** Whether the example passed, apart from changed files, which {@link #checkFiles} examines. */
  private static boolean answersRight(Verdict verdict) {
    return verdict instanceof Verdict.Passed
        || (verdict instanceof Verdict.Differed differed
            && differed.mismatches().stream()
                .allMatch(found -> found.part() == Mismatch.Part.DIRECTORY));
  }

  /** Reports on a topic, if the book has examples of it, and gives the one that passed. */
  private Optional<Example> examine(Topic topic) {
    Result failed = null;
    for (Example example : samples(topic)) {
      Result result = runner.run(example);
      if (answersRight(result.verdict())) {
        listener.accept(new Finding(topic.claim(), true, ""));
        return Optional.of(example);
      }
      failed = failed == null ? result : failed;
      if (result.verdict().kind() == Verdict.Kind.TIMEOUT) {
        break;
      }
    }
    if (failed != null) {
      listener.accept(new Finding(topic.claim(), false, VerdictText.of(failed) + topic.advice()));
    }
    return Optional.empty();
  }

  /** Runs a program that works, beside files that it has no reason to touch. */
  private void checkFiles(Example example) {
    listener.accept(
        Finding.of(
            "binary files and empty directories survive a run",
            "Bytes that are not UTF-8 travel in base64, and a path that ends in / is a directory.",
            () -> faultOfProbes(example, Map.of(PROBE, AWKWARD, EMPTY_DIRECTORY, Bytes.EMPTY))));
    listener.accept(
        Finding.of(
            "each run starts afresh",
            "Use a new, empty directory for each run.",
            () -> faultOfProbes(example, Map.of())));
  }

  private String faultOfProbes(Example example, Map<String, Bytes> probes) throws IOException {
    Map<String, Bytes> files = new TreeMap<>(runner.book().filesOf(example));
    files.putAll(probes);
    try (Session session = engine.open(new Setup(files, Set.of(), timeout))) {
      Step step = example.steps().get(0);
      new TranscriptShell(session).run(step.pipeline(), step.expected().output());
      List<String> names = session.files().list(".");
      for (String path : List.of(PROBE, EMPTY_DIRECTORY)) {
        boolean there = names.contains(path.substring(0, path.indexOf('/')));
        if (there != probes.containsKey(path)) {
          return path + (there ? " is left from an earlier run" : " is gone");
        }
      }
      return probes.isEmpty() || session.files().read(PROBE).equals(AWKWARD)
          ? ""
          : PROBE + " came back changed";
    }
  }
}
