package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.run.SettingsCheck;
import dev.hqlbook.conformance.smoke.Finding;
import dev.hqlbook.conformance.smoke.Smoke;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book smoke}. */
final class SmokeCommand implements BookCommand {
  @Override
  public String name() {
    return "smoke";
  }

  @Override
  public String operands() {
    return "[BOOK]";
  }

  @Override
  public String summary() {
    return "Check that an engine is well connected, and say what to mend";
  }

  @Override
  public Options options() {
    return EngineOptions.addTo(new Options());
  }

  @Override
  public int run(CommandLine line, Terminal terminal) {
    EngineOptions options = new EngineOptions(line);
    Book book = options.read(BookOptions.book(line));
    SettingsCheck.checkFeatures(List.of(book), options.engine(book.config()));
    List<Finding> findings = new ArrayList<>();
    Smoke.check(
        book,
        options.engine(book.config()),
        options.timeout(),
        finding -> {
          findings.add(finding);
          terminal.out().print(finding.text());
        });
    Map<Finding.Outcome, Long> counts =
        findings.stream().collect(Collectors.groupingBy(Finding::outcome, Collectors.counting()));
    long failed = counts.getOrDefault(Finding.Outcome.FAILS, 0L);
    long unknown = counts.getOrDefault(Finding.Outcome.UNKNOWN, 0L);
    terminal
        .out()
        .println(
            (findings.size() - failed - unknown)
                + " passed, "
                + failed
                + " failed"
                + (unknown > 0 ? ", " + unknown + " unknown" : ""));
    return failed == 0 ? 0 : 1;
  }
}
