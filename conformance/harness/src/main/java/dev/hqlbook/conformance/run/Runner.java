package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Runs the examples of one book on one engine. Several threads may use it at once. */
public final class Runner implements AutoCloseable {
  /** How long one command may take unless the user says otherwise. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  private final Book book;
  private final EngineConfig config;
  private final Engine engine;
  private final EngineInfo info;
  private final Duration timeout;
  private final Judge judge;
  private final Allowances allowances;
  private final boolean guest;
  private final ReadWriteLock heap = new ReentrantReadWriteLock();

  /** The sessions that wait for a later example, by chapter. */
  private final Map<String, Sitting> waiting = new ConcurrentHashMap<>();

  /** A runner on the engine that {@code config} describes. */
  public Runner(Book book, EngineConfig config, Duration timeout) {
    this(book, config, Engines.open(config), timeout);
  }

  /**
   * A runner on an engine of the caller's making, which it takes over and closes.
   *
   * @throws BookException if the engine cannot even say who it is, or a pattern is of no use
   */
  public Runner(Book book, EngineConfig config, Engine engine, Duration timeout) {
    this.book = book;
    this.config = config;
    this.engine = engine;
    this.timeout = timeout;
    this.guest = !config.name().equals(book.config().defaultEngine());
    this.judge = new Judge(config, book.config().diagnostics());
    this.allowances = Allowances.of(book.config(), config);
    try {
      if (config.locationsOnly()) {
        SettingsCheck.checkPatterns(book);
      }
      String shell = book.config().dialect().shell();
      if (shell != null && config.kind() == EngineConfig.Kind.COMMAND) {
        new EngineCommand(ShellWords.split(shell), Path.of("")).executable(config.environment());
        SettingsCheck.checkCommand(book);
      }
      EngineInfo own = engine.info();
      this.info =
          new EngineInfo(
              config.name().isEmpty() ? own.name() : config.name(),
              own.version(),
              Objects.requireNonNullElse(config.features(), own.features()));
    } catch (BookException e) {
      engine.close();
      throw e;
    } catch (EngineFailure e) {
      engine.close();
      throw new BookException("the engine does not start: " + Escapes.forLog(e.reason()));
    }
  }

  /** The book. */
  public Book book() {
    return book;
  }

  /** The engine's configuration. */
  public EngineConfig config() {
    return config;
  }

  /** The engine, under the name and with the features that its configuration gives it. */
  public EngineInfo info() {
    return info;
  }

  /** The ways in which it compares less than verbatim. */
  public Allowances allowances() {
    return allowances;
  }

  /** Runs one example. */
  public Result run(Example example) {
    return run(example, Observer.NONE);
  }

  /** Runs one example under the eyes of an observer. */
  public Result run(Example example, Observer observer) {
    long start = System.nanoTime();
    Verdict verdict = holding(heap.readLock(), example, observer);
    if (verdict.kind() == Verdict.Kind.FLOOD && engine.sharesHeap()) {
      // Programs in process share a heap, so only a run alone shows whether this one filled it.
      verdict = holding(heap.writeLock(), example, observer);
    }
    long micros = (System.nanoTime() - start) / 1000;
    return new Result(
        example.id(),
        book.fingerprint(example),
        example.isInvalid(),
        Levels.of(book, example),
        example.location().file().toString(),
        example.location().line(),
        Placement.of(verdict, example),
        micros);
  }

  /**
   * Runs examples on {@code jobs} threads.
   *
   * @param goOn hears each result in the order of the examples, and may stop the run
   * @return the results that it heard
   */
  public List<Result> run(List<Example> examples, int jobs, Predicate<Result> goOn) {
    return each(examples, jobs, this::run, goOn);
  }

  /** The same for any work that runs an example. A session's examples stay on one thread. */
  public <R> List<R> each(
      List<Example> examples, int jobs, Function<Example, R> work, Predicate<R> goOn) {
    if (!book.config().dialect().chapterSession()) {
      return Jobs.inOrder(examples, jobs, work, goOn);
    }
    Map<String, List<Example>> chapters =
        examples.stream()
            .collect(
                Collectors.groupingBy(Example::chapter, LinkedHashMap::new, Collectors.toList()));
    List<R> heard = new ArrayList<>();
    Jobs.inOrder(
        List.copyOf(chapters.values()),
        jobs,
        chapter -> {
          List<R> results = chapter.stream().map(work).toList();
          Optional.ofNullable(waiting.remove(chapter.get(0).chapter())).ifPresent(Sitting::close);
          return results;
        },
        results -> results.stream().allMatch(result -> heard.add(result) && goOn.test(result)));
    return heard;
  }

  /** Why an example would not be run on this engine, if it would not. */
  public Optional<String> skip(Example example) {
    if (example.skip() != null || info.features().containsAll(example.needs())) {
      return Optional.ofNullable(example.skip());
    }
    Set<String> lacking = new TreeSet<>(example.needs());
    lacking.removeAll(info.features());
    return Optional.of("needs " + String.join(", ", lacking));
  }

  private Verdict holding(Lock lock, Example example, Observer observer) {
    lock.lock();
    try {
      return verdict(example, observer);
    } finally {
      lock.unlock();
    }
  }

  private Verdict verdict(Example example, Observer observer) {
    Optional<String> skip = skip(example);
    if (skip.isPresent()) {
      return new Verdict.Skipped(skip.get());
    }
    Sitting sitting = sittingFor(example);
    boolean kept = false;
    try {
      Verdict verdict = sitting.run(example, observer);
      kept = !sitting.isOver() && waiting.putIfAbsent(example.chapter(), sitting) == null;
      return verdict;
    } finally {
      if (!kept) {
        sitting.close();
      }
    }
  }

  /** The session that has come closest to the example, which no other thread then has. */
  private Sitting sittingFor(Example example) {
    Sitting earlier = waiting.remove(example.chapter());
    if (earlier != null) {
      if (earlier.isBefore(example)) {
        return earlier;
      }
      earlier.close();
    }
    List<Example> examples =
        book.config().dialect().chapterSession() ? sessionOf(example) : List.of(example);
    Predicate<Example> runs = other -> skip(other).isEmpty();
    Set<String> needs = new HashSet<>();
    examples.stream().filter(runs).forEach(other -> needs.addAll(other.needs()));
    Path file = example.origins().file().toAbsolutePath().normalize();
    Map<String, String> variables =
        Map.of(
            "TESTDIR",
            String.valueOf(file.getParent()),
            "TESTFILE",
            String.valueOf(file.getFileName()));
    Map<String, Set<PosixFilePermission>> modes = book.config().dialect().fixtures().modes();
    return new Sitting(
        book,
        judge,
        allowances.ignoredFiles(),
        examples,
        runs,
        files ->
            engine.open(
                new Setup(
                    files, needs, timeout, book.config().command(), guest, modes, variables)));
  }

  /** The examples of its chapter, up to the last that is not skipped. */
  private List<Example> sessionOf(Example example) {
    List<Example> all =
        book.chapters().stream()
            .filter(chapter -> chapter.path().equals(example.chapter()))
            .map(Chapter::examples)
            .findFirst()
            .orElseThrow();
    int end = all.size();
    while (skip(all.get(end - 1)).isPresent()) {
      end--;
    }
    return all.subList(0, end);
  }

  @Override
  public void close() {
    waiting.values().forEach(Sitting::close);
    engine.close();
  }
}
