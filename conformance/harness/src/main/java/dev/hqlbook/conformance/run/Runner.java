package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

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
  private final ReadWriteLock heap = new ReentrantReadWriteLock();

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
    this.judge = new Judge(config, book.config().diagnostics());
    this.allowances = Allowances.of(book.config(), config);
    try {
      if (config.locationsOnly()) {
        SettingsCheck.checkPatterns(book);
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
    return run(example, (step, output) -> {});
  }

  /** Runs one example, and shows {@code differed} what each step printed that the book does not. */
  public Result run(Example example, BiConsumer<Step, Output> differed) {
    long start = System.nanoTime();
    Verdict verdict = holding(heap.readLock(), example, differed);
    if (verdict.kind() == Verdict.Kind.FLOOD && engine.sharesHeap()) {
      // Programs in process share a heap, so only a run alone shows whether this one filled it.
      verdict = holding(heap.writeLock(), example, differed);
    }
    long micros = (System.nanoTime() - start) / 1000;
    return new Result(
        example.id(),
        book.fingerprint(example),
        example.isInvalid(),
        example.file().toString(),
        example.line(),
        verdict,
        micros);
  }

  /**
   * Runs examples on {@code jobs} threads.
   *
   * @param goOn hears each result in the order of the examples, and may stop the run
   * @return the results that it heard
   */
  public List<Result> run(List<Example> examples, int jobs, Predicate<Result> goOn) {
    return Jobs.inOrder(examples, jobs, this::run, goOn);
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

  private Verdict holding(Lock lock, Example example, BiConsumer<Step, Output> differed) {
    lock.lock();
    try {
      return verdict(example, differed);
    } finally {
      lock.unlock();
    }
  }

  private Verdict verdict(Example example, BiConsumer<Step, Output> differed) {
    Optional<String> skip = skip(example);
    if (skip.isPresent()) {
      return new Verdict.Skipped(skip.get());
    }
    List<Mismatch> mismatches = new ArrayList<>();
    int line = example.line();
    Map<String, Bytes> files = book.filesOf(example);
    FileAudit audit = new FileAudit(book, example, files, allowances.ignoredFiles());
    try (Session session =
        engine.open(new Setup(files, example.needs(), timeout, book.config().command()))) {
      TranscriptShell shell = new TranscriptShell(session);
      for (Step step : example.steps()) {
        line = step.line();
        Output printed = shell.run(step.pipeline(), step.expected().output());
        Output output = Judge.portable(step, judge.rewritten(step, printed), session.directories());
        List<Mismatch> found = judge.compare(step, output);
        if (!found.isEmpty()) {
          differed.accept(step, output);
        }
        audit.after(found.isEmpty() ? step.expected().output() : output, session);
        // Once a live program has gone another way, all that follows differs too.
        if (mismatches.isEmpty() || !example.isLive()) {
          mismatches.addAll(found);
        }
      }
    } catch (EngineFailure e) {
      Verdict.Kind kind = Verdict.Kind.valueOf(e.kind().name());
      return new Verdict.Broke(kind, line, Escapes.forLog(e.reason()));
    }
    mismatches.addAll(audit.mismatches());
    return mismatches.isEmpty() ? new Verdict.Passed() : new Verdict.Differed(mismatches);
  }

  @Override
  public void close() {
    engine.close();
  }
}
