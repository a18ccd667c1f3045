package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.report.ConsoleReport;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.tools.site.Site;
import dev.hqlbook.tools.site.SiteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** What {@code site} and {@code serve} share: from a command line to a site in memory. */
record SiteOptions(CommandLine line) {
  /** A site, and whether no example failed in the run that was made for it. */
  record Built(Book book, Site site, boolean passed) {}

  static Options addTo(Options options) {
    options
        .addOption(
            BookCommand.flag("no-run", "do not run the examples, and show no verdicts of that run"))
        .addOption(
            BookCommand.option(
                "results", "REPORT.json...", "also show the verdicts of these JSON reports"));
    return EngineOptions.addTo(options);
  }

  Path book() {
    CommandLine.Builder books = CommandLine.builder();
    line.getArgList().stream().filter(operand -> !isReport(operand)).forEach(books::addArg);
    return BookOptions.book(books.get());
  }

  /** The value of {@code --results}, and those after it, which the parser takes for operands. */
  List<Path> reports() {
    return Stream.concat(
            BookOptions.all(line, "results").stream(),
            line.getArgList().stream().filter(this::isReport))
        .map(Path::of)
        .toList();
  }

  private boolean isReport(String operand) {
    return line.hasOption("results") && operand.endsWith(".json");
  }

  Built build(Terminal terminal) throws IOException {
    Book book = new EngineOptions(line).read(book());
    List<Report> reports =
        new ArrayList<>(reports().isEmpty() ? List.of() : Report.read(reports()));
    boolean passed = true;
    if (!line.hasOption("no-run") && !book.examples().isEmpty()) {
      reports.add(0, run(book, terminal));
      passed = reports.get(0).tally().failed() == 0;
    }
    Site site = SiteBuilder.build(book, reports);
    site.warnings()
        .forEach(text -> terminal.err().println("hql-book: warning: " + Escapes.printable(text)));
    return new Built(book, site, passed);
  }

  private Report run(Book book, Terminal terminal) {
    EngineOptions engine = new EngineOptions(line);
    List<Example> examples = book.examples();
    ConsoleReport console =
        new ConsoleReport(
            terminal.out(), terminal.colour(), terminal.interactive(), examples.size());
    try (Runner runner = engine.runner(book)) {
      console.start(runner);
      List<Result> results =
          runner.run(
              examples,
              engine.jobs(),
              result -> {
                if (result.verdict().kind().failed()) {
                  console.failure(result, engine.rerun(book, result.id()), Optional.empty());
                } else {
                  console.advance();
                }
                return true;
              });
      Report report = Report.of(runner, results);
      console.finish(report, Gate.STRICT, List.of());
      return report;
    }
  }
}
