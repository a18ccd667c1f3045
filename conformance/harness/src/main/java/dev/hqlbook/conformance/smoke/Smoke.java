package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.report.Cause;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Engines;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.StartupCheck;
import dev.hqlbook.conformance.run.Verdict;
import dev.hqlbook.conformance.smoke.Finding.Outcome;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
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
  private static final int TRIES = 8;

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
    Finding basic = examine(Topic.OUTPUT);
    if (basic.outcome() != Outcome.FAILS) {
      checkFiles(samples(Topic.OUTPUT).get(0));
    }
    if (basic.holds()) {
      Topic.others(features).stream()
          .filter(topic -> !samples(topic).isEmpty())
          .forEach(this::examine);
    }
  }

  /** The examples of a topic that ask least of an engine: the shortest of the lowest levels. */
  private List<Example> samples(Topic topic) {
    return runner.book().examples().stream()
        .filter(example -> example.skip() == null)
        .filter(example -> runner.info().features().containsAll(example.needs()))
        .filter(topic.shownBy())
        .sorted(
            Comparator.comparingInt((Example e) -> Levels.rank(runner.book(), e))
                .thenComparingInt(e -> e.commandText().length()))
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

  private Finding examine(Topic topic) {
    Finding finding = findingOn(topic);
    listener.accept(finding);
    return finding;
  }

  /** A topic holds if an example passes, and fails only if one has signs of a bad connection. */
  private Finding findingOn(Topic topic) {
    Symptoms symptoms = new Symptoms(topic.focus(), this::runBare);
    List<Result> failures = new ArrayList<>();
    Result blamed = null;
    for (Example example : samples(topic)) {
      List<Map.Entry<Step, Output>> differences = new ArrayList<>();
      Result result =
          runner.run(example, (step, output) -> differences.add(Map.entry(step, output)));
      if (answersRight(result.verdict())
          || differences.stream().anyMatch(d -> symptoms.clear(d.getKey(), d.getValue()))) {
        return new Finding(topic.claim(), Outcome.HOLDS, "");
      }
      failures.add(result);
      boolean explained =
          differences.isEmpty()
              ? result.verdict() instanceof Verdict.Broke broke && symptoms.explain(broke)
              : symptoms.explain(differences.get(0).getKey(), differences.get(0).getValue());
      blamed = blamed == null && explained ? result : blamed;
      if (result.verdict().kind() == Verdict.Kind.TIMEOUT) {
        break;
      }
    }
    if (blamed == null
        && topic.focus() == Topic.Focus.START
        && StartupCheck.of(runner, false).isPresent()) {
      blamed = failures.get(0);
    }
    return blamed == null
        ? new Finding(
            topic.claim(),
            Outcome.UNKNOWN,
            "The engine does not yet pass an example that would show it, such as "
                + Escapes.forLog(failures.get(0).id() + ":\n" + Cause.firstError(failures.get(0))))
        : new Finding(
            topic.claim(), Outcome.FAILS, Escapes.forLog(VerdictText.of(blamed)) + topic.advice());
  }

  private Optional<Output> runBare(Step step) {
    List<ShellCommand> commands = step.pipeline().commands();
    ShellCommand last = commands.get(commands.size() - 1);
    if (!Topic.isEngine(last)) {
      return Optional.empty();
    }
    ShellPipeline bare =
        new ShellPipeline(
            List.of(ShellCommand.engine(last.name(), last.arguments())), Bytes.EMPTY, false);
    try (Session session = engine.open(new Setup(Map.of(), Set.of(), timeout))) {
      return Optional.of(new TranscriptShell(session).run(bare, Output.NONE));
    } catch (EngineFailure e) {
      return Optional.empty();
    }
  }

  /** Runs a program beside files that it has no reason to touch. */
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
