package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.bless.Blessing;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.report.ConsoleReport;
import dev.hqlbook.conformance.run.Runner;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book bless}. */
final class BlessCommand implements BookCommand {
  @Override
  public String name() {
    return "bless";
  }

  @Override
  public String operands() {
    return "[BOOK]";
  }

  @Override
  public String summary() {
    return "Rewrite stale expectations with what the engine prints now";
  }

  @Override
  public Options options() {
    return EngineOptions.addTo(BookOptions.addFilters(new Options()))
        .addOption(BookCommand.flag("dry-run", "print the diff, and write nothing"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) {
    if (BookOptions.fallsBack(line)) {
      // Or a slip would turn the installed book into a record of the engine's faults.
      throw new BookException(
          "there is no book here; name the one to rewrite: hql-book bless BOOK");
    }
    EngineOptions engine = new EngineOptions(line);
    Book book = engine.read(BookOptions.book(line));
    List<Example> examples = BookOptions.selection(line, List.of(book)).of(book);
    Blessing blessing;
    try (Runner runner = engine.runner(book)) {
      terminal.out().println(ConsoleReport.heading(runner));
      blessing =
          line.hasOption("dry-run")
              ? Blessing.preview(runner, examples, engine.jobs())
              : Blessing.apply(runner, examples, engine.jobs());
    }
    terminal.out().print(Escapes.forLog(blessing.text()));
    if (blessing.skipped() == examples.size()) {
      throw new BookException("no example was run, because all were skipped");
    }
    return blessing.refused().isEmpty() ? 0 : 1;
  }
}
