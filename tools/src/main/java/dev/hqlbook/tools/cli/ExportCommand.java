package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.report.Export;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book export}. */
final class ExportCommand implements BookCommand {
  @Override
  public String name() {
    return "export";
  }

  @Override
  public String operands() {
    return "[BOOK]";
  }

  @Override
  public String summary() {
    return "Write the examples as JSON, for another runner";
  }

  @Override
  public Options options() {
    return BookOptions.addFilters(new Options())
        .addOption(BookCommand.option("config", "FILE", "lay these settings over book.toml"))
        .addOption(BookCommand.option("out", "FILE", "write here, not to standard output"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) {
    Book book = new EngineOptions(line).read(BookOptions.book(line));
    String json = Export.write(book, BookOptions.selection(line, List.of(book)).of(book));
    String out = BookOptions.single(line, "out");
    if (out == null || out.equals("/dev/stdout")) {
      terminal.out().print(json);
    } else {
      AtomicFile.write(Path.of(out), Bytes.of(json));
    }
    return 0;
  }
}
