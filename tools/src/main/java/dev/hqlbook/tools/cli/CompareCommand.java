package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.report.Comparison;
import dev.hqlbook.conformance.report.Report;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book compare}. */
final class CompareCommand implements BookCommand {
  @Override
  public String name() {
    return "compare";
  }

  @Override
  public String operands() {
    return "REPORT.json...";
  }

  @Override
  public String summary() {
    return "Merge shards, show engines side by side, and list what changed between two runs";
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public int run(CommandLine line, Terminal terminal) {
    List<Path> files = line.getArgList().stream().map(Path::of).toList();
    if (files.isEmpty()) {
      throw new BookException("name the reports, which `hql-book test --report json=FILE` writes");
    }
    terminal.out().print(Comparison.of(Report.read(files)));
    return 0;
  }
}
