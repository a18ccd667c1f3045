package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Tally;
import java.util.List;

/** A job summary: the counts, what fails the gate, and a table of chapters. */
final class MarkdownReport {
  /** The most characters of diffs, well below the 1 MiB at which GitHub drops a summary. */
  private static final int ROOM = 200_000;

  private MarkdownReport() {}

  static String write(Report report, Gate gate) {
    StringBuilder text = new StringBuilder();
    String shard = report.shard().count() > 1 ? ", shard " + report.shard().label() : "";
    text.append("## " + plain(report.book() + " on " + report.engine().name()) + shard + "\n\n");
    text.append(gate.passes(report.results()) ? "**The gate passes:** " : "**The gate fails:** ");
    text.append(report.tally().summary()).append(".\n");
    long known = report.results().stream().filter(gate::expects).count();
    if (known > 0) {
      text.append("Known failures, listed in " + plain(gate.file()) + ": " + known + ".\n");
    }
    if (!report.complete()) {
      text.append("The run stopped at the first failure.\n");
    }
    text.append(Tally.apart(report.results())).append('\n');
    report.levelScores().ifPresent(scores -> text.append(plain(scores)).append('\n'));
    gate.caveat(report.engine().features())
        .ifPresent(note -> text.append(plain(note)).append('\n'));
    report.allowances().sentences().forEach(note -> text.append(plain(note)).append('\n'));
    List<Gate.Objection> objections = gate.objections(report.results());
    text.append(objections.isEmpty() ? "" : "\n");
    objections.forEach(objection -> text.append("- " + plain(objection.message()) + "\n"));
    causes(report, text);
    failures(report, gate, text);
    text.append("\n| Chapter | Passed | Failed | Skipped |\n|---|--:|--:|--:|\n");
    report
        .byChapter()
        .forEach(
            (chapter, results) -> {
              Tally tally = Tally.of(results);
              text.append("| " + plain(chapter) + " | " + tally.passed() + " | " + tally.failed());
              text.append(" | " + tally.skipped() + " |\n");
            });
    return text.toString();
  }

  private static void causes(Report report, StringBuilder text) {
    List<Cause> causes = Cause.of(report.results());
    text.append(
        causes.isEmpty() ? "" : "\n| Failed | Cause | Names | First |\n|--:|---|---|---|\n");
    for (Cause cause : causes.subList(0, Math.min(Cause.SHOWN, causes.size()))) {
      text.append("| " + cause.failures().size() + " | " + plain(cause.text()));
      text.append(
          " | "
              + plain(cause.commonNames())
              + " | "
              + plain(cause.failures().get(0).id())
              + " |\n");
    }
  }

  private static void failures(Report report, Gate gate, StringBuilder text) {
    int omitted = 0;
    for (Result result : report.results()) {
      if (!result.verdict().kind().failed() || !gate.rejects(result)) {
        continue;
      }
      String details = Escapes.printable(VerdictText.of(result));
      if (text.length() + details.length() > ROOM) {
        omitted++;
        continue;
      }
      String fence = "```";
      while (details.contains(fence)) {
        fence += "`";
      }
      text.append(
          "\n### " + plain(result.id()) + "\n\n" + fence + "diff\n" + details + fence + "\n");
    }
    text.append(omitted > 0 ? "\n" + omitted + " more failures are left out here.\n" : "");
  }

  /** Text that Markdown shows as it is. */
  static String plain(String text) {
    return Escapes.printable(text)
        .replace('\n', ' ')
        .replaceAll("[\\\\`*_\\[\\]<>|&~!$@:]", "\\\\$0");
  }
}
