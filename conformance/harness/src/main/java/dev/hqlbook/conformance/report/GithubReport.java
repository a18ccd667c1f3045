package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;

/** Workflow commands, which GitHub Actions shows as annotations on the lines that they name. */
final class GithubReport {
  private GithubReport() {}

  static String write(Report report, Gate gate) {
    StringBuilder text = new StringBuilder();
    for (Result result : report.results()) {
      if (result.verdict().kind().failed() && gate.rejects(result)) {
        text.append(
            error(result.faultFile(), result.faultLine(), result.id(), VerdictText.of(result)));
      }
    }
    for (Gate.Objection objection : gate.objections(report.results())) {
      text.append(error(gate.file(), objection.line(), objection.id(), objection.message()));
    }
    report.notes().forEach(note -> text.append("::notice::" + data(note) + "\n"));
    return text.toString();
  }

  private static String error(String file, int line, String title, String message) {
    String place = "file=" + property(file) + ",line=" + line + ",title=" + property(title);
    return "::error " + place + "::" + data(message.stripTrailing()) + "\n";
  }

  /** Escapes a workflow command's data, so that an engine's output cannot start another command. */
  private static String data(String text) {
    return Escapes.forLog(text).replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
