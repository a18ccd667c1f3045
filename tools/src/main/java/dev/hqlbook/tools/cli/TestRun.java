package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.report.ConsoleReport;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.report.ReportFormat;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Baseline;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.StartupCheck;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  private final Selection selection;
  private final List<Destination> reports;
  private final @Nullable Path baseline;
  private final boolean update;
  private final boolean failFast;
  private final int jobs;

  TestRun(CommandLine line, Terminal terminal) {
    this.terminal = terminal;
    this.engine = new EngineOptions(line);
    this.paths = BookOptions.books(line);
    this.selection = BookOptions.selection(line);
    this.reports = BookOptions.all(line, "report").stream().map(TestRun::destination).toList();
    String file = BookOptions.single(line, "baseline");
    this.baseline = file == null ? null : Path.of(file);
    this.update = line.hasOption("update-baseline");
    this.failFast = line.hasOption("fail-fast");
    this.jobs = engine.jobs();
    if (update && (baseline == null || failFast)) {
      throw new BookException("--update-baseline needs --baseline FILE, and no --fail-fast");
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
    List<List<Example>> chosen = selection.of(books);
    Gate gate = gate(books);
    int total = chosen.stream().mapToInt(List::size).sum();
    PrintStream out =
        reports.stream().anyMatch(Destination::takesStdout) ? terminal.err() : terminal.out();
    ConsoleReport console =
        new ConsoleReport(out, terminal.colour(), terminal.interactive(), total);
    List<Result> results = new ArrayList<>();
    List<Report> parts = new ArrayList<>();
    for (int i = 0;
        i < books.size() && !(failFast && results.stream().anyMatch(gate::rejects));
        i++) {
      parts.add(run(books.get(i), books, chosen.get(i), gate, console));
      results.addAll(parts.get(i).results());
    }
    Shard shard = selection.shard();
    Shard share = shard.count() == 1 ? shard : shard.of(selection.fingerprint(books));
    Report report = Report.join(parts).with(share, results.size() == total, results);
    console.eraseBar();
    List<String> notes = new ArrayList<>();
    if (update && baseline != null) {
      gate = gate.updated(results, report.engine().features());
      AtomicFile.write(baseline, Bytes.of(gate.baseline().text()));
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

  private Report run(
      Book book, List<Book> books, List<Example> examples, Gate gate, ConsoleReport console) {
    String prefix = Selection.prefix(books, book);
    List<Result> results = new ArrayList<>();
    try (Runner runner = engine.runner(book, books)) {
      console.start(runner);
      Optional<String> falseStart =
          update
              ? StartupCheck.of(
                  runner, gate.expectsPasses() && baseline != null && Files.exists(baseline))
              : Optional.empty();
      if (falseStart.isPresent()) {
        throw new BookException(
            "the engine does not start, so "
                + baseline
                + " is left as it was: "
                + falseStart.get());
      }
      runner.run(
          examples,
          jobs,
          own -> {
            Result result = own.named(prefix + own.id());
            results.add(result);
            boolean rejected = gate.rejects(result);
            if (rejected && result.verdict().kind().failed() && !update) {
              console.failure(result, engine.rerun(book, own.id()));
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

  private Gate gate(List<Book> books) {
    if (baseline == null) {
      return Gate.STRICT;
    }
    if (!update && !Files.exists(baseline)) {
      throw new BookException(
          baseline + ": there is no such baseline; --update-baseline writes it");
    }
    Baseline known = Files.exists(baseline) ? Baseline.read(baseline) : Baseline.EMPTY;
    List<ExampleIdentity> examples = new ArrayList<>();
    Allowances allowances = Allowances.NONE;
    for (Book book : books) {
      examples.addAll(ExampleIdentity.all(book, Selection.prefix(books, book)));
      allowances = allowances.and(Allowances.of(book.config(), engine.engine(book.config())));
    }
    return new Gate(known, baseline.toString(), examples, selection.covering(books), allowances);
  }
}
