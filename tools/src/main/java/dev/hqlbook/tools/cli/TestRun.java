package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.report.ConsoleReport;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.report.ReportFormat;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.KeptDirectories;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Observer;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.StartupCheck;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** One pass of {@code hql-book test}: read, run, gate, report. */
final class TestRun {
  private record Destination(ReportFormat format, String file) {
    boolean isStdout() {
      return file.equals("-") || file.equals("/dev/stdout");
    }

    /** Whether the report needs standard output to itself. GitHub annotations can share it. */
    boolean takesStdout() {
      return isStdout() && format != ReportFormat.GITHUB;
    }
  }

  private final Terminal terminal;
  private final EngineOptions engine;
  private final List<Path> paths;
  private final CommandLine line;
  private final List<Destination> reports;
  private final @Nullable Path baseline;
  private final boolean update;
  private final boolean failFast;
  private final int jobs;

  TestRun(CommandLine line, Terminal terminal) {
    this.terminal = terminal;
    this.engine = new EngineOptions(line);
    this.paths = BookOptions.books(line);
    this.line = line;
    this.reports = BookOptions.all(line, "report").stream().map(TestRun::destination).toList();
    String file = BookOptions.single(line, "baseline");
    this.baseline = file == null ? null : Path.of(file);
    this.update = line.hasOption("update-baseline");
    this.failFast = line.hasOption("fail-fast");
    this.jobs = engine.jobs();
    if (update && (baseline == null || failFast)) {
      throw new BookException("--update-baseline needs --baseline FILE, and no --fail-fast");
    }
    if (line.hasOption("only-failed") && line.hasOption("shard")) {
      throw new BookException("--only-failed cannot be shared out with --shard");
    }
    if (line.hasOption("list") && (update || !reports.isEmpty())) {
      throw new BookException("--list runs nothing, so it writes no report and no baseline");
    }
  }

  private static Destination destination(String option) {
    String[] parts = option.split("=", 2);
    ReportFormat format = ReportFormat.named(parts[0]);
    if (parts.length < 2 || parts[1].isEmpty()) {
      throw new BookException(
          "--report needs a file, as in " + parts[0] + "=FILE; `-` is standard output");
    }
    return new Destination(format, parts[1]);
  }

  /** The files that a pass writes. */
  List<Path> outputs() {
    List<Path> files = new ArrayList<>();
    reports.forEach(report -> files.add(Path.of(report.file())));
    if (update && baseline != null) {
      files.add(baseline);
    }
    return files;
  }

  /** Runs all, and gives the exit status. */
  int once() {
    List<Book> books = paths.stream().map(engine::read).toList();
    LastFailures last = new LastFailures(cache(), books, engine.engine(books.get(0).config()));
    Selection selection = selection(books, last);
    List<List<Example>> chosen = selection.of(books);
    if (line.hasOption("list")) {
      list(books, chosen);
      return 0;
    }
    Gate gate = gate(books, selection);
    int total = chosen.stream().mapToInt(List::size).sum();
    KeptDirectories kept = new KeptDirectories(total == 1);
    PrintStream out =
        reports.stream().anyMatch(Destination::takesStdout) ? terminal.err() : terminal.out();
    ConsoleReport console =
        new ConsoleReport(out, terminal.colour(), terminal.interactive(), total);
    List<Result> results = new ArrayList<>();
    List<Report> parts = new ArrayList<>();
    for (int i = 0;
        i < books.size() && !(failFast && results.stream().anyMatch(gate::rejects));
        i++) {
      parts.add(run(books.get(i), books, chosen.get(i), gate, console, kept));
      results.addAll(parts.get(i).results());
    }
    Shard shard = selection.shard();
    Shard share = shard.count() == 1 ? shard : shard.of(selection.fingerprint(books));
    Report report = Report.join(parts).with(share, results.size() == total, results);
    console.eraseBar();
    last.record(books, results);
    List<String> notes = new ArrayList<>();
    kept.folder()
        .ifPresent(
            folder ->
                notes.add(
                    "Kept: "
                        + (total == 1 ? kept.outcome(results.get(0).id()).orElse("") : folder)));
    if (update && baseline != null) {
      gate = gate.updated(results, report.engine().features());
      gate.save();
      notes.add("Wrote " + baseline + ".");
    }
    write(report, gate);
    boolean idle = report.tally().skipped() == total && shard.count() == 1;
    if (idle) {
      notes.add("No example was run, because all were skipped.");
    }
    console.finish(report, gate, notes);
    return idle ? 2 : gate.passes(results) ? 0 : 1;
  }

  /** The user's cache, where the XDG Base Directory Specification puts it. */
  private static Path cache() {
    Path stated = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (stated.isAbsolute() ? stated : Path.of(home, ".cache")).resolve("hql-book");
  }

  /**
   * What the command line chooses. With nothing that failed, {@code --only-failed} takes it all.
   */
  private Selection selection(List<Book> books, LastFailures last) {
    Selection selection = BookOptions.selection(line, books);
    if (!line.hasOption("only-failed")) {
      return selection;
    }
    Set<String> failed = new HashSet<>(last.ids(books));
    failed.retainAll(
        ExampleIdentity.all(books).stream().map(ExampleIdentity::id).collect(Collectors.toSet()));
    failed.removeIf(selection.covering(books).negate());
    if (failed.isEmpty()) {
      terminal
          .err()
          .println("No failure is on record for these examples on this engine, so all are chosen.");
      return selection;
    }
    return selection.among(failed);
  }

  /** Prints a line for each example, with tabs between its columns. */
  private void list(List<Book> books, List<List<Example>> chosen) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < books.size(); i++) {
      Book book = books.get(i);
      for (Example example : chosen.get(i)) {
        text.append(
            Stream.of(
                    Selection.prefix(books, book) + example.id(),
                    example.location().toString(),
                    example.isInvalid() ? "invalid" : "valid",
                    Levels.of(book, example),
                    String.join(",", new TreeSet<>(example.needs())))
                .map(column -> column.isEmpty() ? "-" : Escapes.forLog(column))
                .collect(Collectors.joining("\t", "", "\n")));
      }
    }
    terminal.out().print(text);
  }

  private Report run(
      Book book,
      List<Book> books,
      List<Example> examples,
      Gate gate,
      ConsoleReport console,
      KeptDirectories kept) {
    boolean keep = line.hasOption("keep");
    String prefix = Selection.prefix(books, book);
    List<Result> results = new ArrayList<>();
    try (Runner runner = engine.runner(book, books)) {
      console.start(runner);
      if (update) {
        StartupCheck.beforeUpdate(runner, gate);
      }
      runner.each(
          examples,
          jobs,
          example ->
              runner.run(example, keep ? kept.observer(prefix + example.id()) : Observer.NONE),
          own -> {
            Result result = own.named(prefix + own.id());
            results.add(result);
            boolean rejected = gate.rejects(result);
            if (rejected && result.verdict().kind().failed() && !update) {
              console.failure(result, engine.rerun(book, own.id()), kept.outcome(result.id()));
            } else {
              console.advance();
            }
            return !(rejected && failFast);
          });
      return Report.of(runner, results);
    }
  }

  private void write(Report report, Gate gate) {
    for (Destination destination : reports) {
      String text = destination.format().write(report, gate);
      if (destination.isStdout()) {
        terminal.out().print(text);
      } else {
        AtomicFile.write(Path.of(destination.file()), Bytes.of(text));
      }
    }
  }

  private Gate gate(List<Book> books, Selection selection) {
    if (baseline == null) {
      return Gate.STRICT;
    }
    Allowances allowances =
        books.stream()
            .map(book -> Allowances.of(book.config(), engine.engine(book.config())))
            .reduce(Allowances.NONE, Allowances::and);
    return Gate.read(baseline, update, books, selection, allowances);
  }
}
