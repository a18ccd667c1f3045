package dev.hqlbook.conformance.junit;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Engines;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.SettingsCheck;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.StartupCheck;
import dev.hqlbook.conformance.run.Verdict;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicNode;

/**
 * A book as JUnit tests: a container per chapter, and a test per example that an IDE opens at its
 * line of Markdown.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; book() {
 *   return BookTests.of("docs");
 * }
 * </pre>
 *
 * <p>{@link #book} also takes an engine, a configuration and a baseline ({@code
 * book/harness/junit.md}). JUnit closes the stream, and with it the engine. A book that is missing
 * or wrong, or has no example to run, fails the factory.
 */
public final class BookTests {
  private final Path path;
  private final List<String> filters = new ArrayList<>();
  private final List<String> excludes = new ArrayList<>();
  private @Nullable String level;
  private Selection.Programs programs = Selection.Programs.ALL;
  private @Nullable Path config;
  private @Nullable String engineName;
  private @Nullable Engine engine;
  private @Nullable Path baseline;
  private boolean update;
  private Duration timeout = Runner.DEFAULT_TIMEOUT;

  private BookTests(Path path) {
    this.path = path;
  }

  /** The examples whose ids match one of the globs, or all, on the book's default engine. */
  public static Stream<DynamicNode> of(String path, String... globs) {
    return book(path).filter(globs).tests();
  }

  /** Starts to describe a run of a book, a folder of it or a chapter; {@link #tests} ends that. */
  public static BookTests book(String path) {
    return new BookTests(Path.of(path));
  }

  /** As {@code --config}: lays a file of settings over the book's. */
  public BookTests config(String file) {
    config = Path.of(file);
    return this;
  }

  /** As {@code --engine}: runs on an engine that the settings name. */
  public BookTests engine(String name) {
    engineName = name;
    engine = null;
    return this;
  }

  /**
   * Runs on an engine in this JVM, and closes it. If the settings have a table with the engine's
   * name, its features and allowances apply.
   */
  public BookTests engine(Engine own) {
    engineName = own.info().name();
    engine = own;
    return this;
  }

  /** As {@code --baseline}: a listed failure is an aborted test, and any change a failed one. */
  public BookTests baseline(String file) {
    baseline = Path.of(file);
    return this;
  }

  /** As {@code --update-baseline}, if true: runs the examples first, and rewrites the baseline. */
  public BookTests updateBaseline(boolean rewrite) {
    update = rewrite;
    return this;
  }

  /** As {@code --filter}. */
  public BookTests filter(String... globs) {
    filters.addAll(List.of(globs));
    return this;
  }

  /** As {@code --exclude}. */
  public BookTests exclude(String... globs) {
    excludes.addAll(List.of(globs));
    return this;
  }

  /** As {@code --level}. */
  public BookTests level(String name) {
    level = name;
    return this;
  }

  /** As {@code --only}. */
  public BookTests only(Selection.Programs kind) {
    programs = kind;
    return this;
  }

  /** As {@code --timeout}. */
  public BookTests timeout(Duration forEachCommand) {
    timeout = forEachCommand;
    return this;
  }

  /** The tests, for a {@code TestFactory} to return. */
  public Stream<DynamicNode> tests() {
    if (update && baseline == null) {
      throw new BookException("updateBaseline needs a baseline");
    }
    Book book = Book.read(path, config);
    Selection selection = new Selection(filters, excludes, null, level, programs, Shard.WHOLE);
    List<Example> examples = selection.of(book);
    EngineConfig settings = settings(book.config());
    SettingsCheck.checkFeatures(List.of(book), settings);
    Gate gate =
        baseline == null
            ? Gate.STRICT
            : Gate.read(
                baseline, update, List.of(book), selection, Allowances.of(book.config(), settings));
    Runner runner =
        new Runner(book, settings, engine == null ? Engines.open(settings) : engine, timeout);
    try {
      return update ? updating(runner, examples, gate) : nodes(runner, examples, gate, runner::run);
    } catch (BookException e) {
      runner.close();
      throw e;
    }
  }

  private EngineConfig settings(BookConfig book) {
    String name = Objects.requireNonNullElse(engineName, book.defaultEngine());
    return engine != null && !book.engines().containsKey(name)
        ? EngineConfig.of(name, EngineConfig.Kind.IN_PROCESS, "", Path.of(""))
        : book.engine(name);
  }

  private static Stream<DynamicNode> updating(Runner runner, List<Example> examples, Gate gate) {
    StartupCheck.beforeUpdate(runner, gate);
    List<Result> results = runner.run(examples, 1, result -> true);
    Gate updated = gate.updated(results, runner.info().features());
    Map<String, Result> byId =
        results.stream().collect(Collectors.toMap(Result::id, result -> result));
    Stream<DynamicNode> nodes =
        nodes(runner, examples, updated, e -> Objects.requireNonNull(byId.get(e.id())));
    updated.save();
    return nodes;
  }

  /** These examples of the runner's book, on its engine. Closing the stream closes the runner. */
  public static Stream<DynamicNode> of(Runner runner, List<Example> examples) {
    return nodes(runner, examples, Gate.STRICT, runner::run);
  }

  private static Stream<DynamicNode> nodes(
      Runner runner, List<Example> examples, Gate gate, Function<Example, Result> run) {
    if (examples.stream().allMatch(example -> runner.skip(example).isPresent())) {
      runner.close();
      Assertions.fail(runner.book().path() + ": no example was run, because all were skipped");
    }
    Map<String, List<DynamicNode>> tests = new HashMap<>();
    for (Example e : examples) {
      URI source = source(e.location().file(), e.location().line());
      tests
          .computeIfAbsent(e.chapter(), chapter -> new ArrayList<>())
          .add(dynamicTest(e.id(), source, () -> check(run.apply(e), gate)));
    }
    List<DynamicNode> containers = new ArrayList<>();
    for (Chapter chapter : runner.book().chapters()) {
      List<DynamicNode> own = tests.get(chapter.path());
      if (own != null) {
        containers.add(dynamicContainer(chapter.path(), source(chapter.file(), 1), own.stream()));
      }
    }
    if (!gate.outdated().isEmpty()) {
      containers.add(
          dynamicContainer(
              "baseline", gate.outdated().stream().map(wrong -> failing(wrong, gate))));
    }
    return containers.stream().onClose(runner::close);
  }

  private static DynamicNode failing(Gate.Objection wrong, Gate gate) {
    return dynamicTest(
        wrong.id(),
        source(Path.of(gate.file()), wrong.line()),
        () -> Assertions.fail(placed(wrong, gate)));
  }

  private static String placed(Gate.Objection wrong, Gate gate) {
    return gate.file() + ":" + wrong.line() + ": " + wrong.message();
  }

  private static URI source(Path file, int line) {
    return URI.create(file.toAbsolutePath().normalize().toUri() + "?line=" + line);
  }

  private static void check(Result result, Gate gate) {
    if (gate.rejects(result)) {
      String headline =
          gate.objection(result).map(wrong -> placed(wrong, gate)).orElse(result.id());
      Assertions.fail(headline + "\n" + VerdictText.of(result));
    } else if (result.verdict().kind() != Verdict.Kind.PASSED) {
      Assumptions.abort(
          (gate.expects(result) ? "known failure: " : "") + VerdictText.headline(result));
    }
  }
}
