package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.NearestWord;
import dev.hqlbook.conformance.run.Gate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The reports that a run can write to a file. */
public enum ReportFormat {
  JUNIT,
  JSON,
  GITHUB,
  MARKDOWN;

  /** The format of this name in lower case, or a {@link BookException} that lists the names. */
  public static ReportFormat named(String name) {
    List<String> names =
        Arrays.stream(values()).map(f -> f.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(name)) {
      throw new BookException(
          "unknown report format `" + name + "`" + NearestWord.hint(name, names));
    }
    return values()[names.indexOf(name)];
  }

  /** The content of the file. JSON holds the verdicts alone; the others also follow the gate. */
  public String write(Report report, Gate gate) {
    return switch (this) {
      case JUNIT -> JunitReport.write(report, gate);
      case JSON -> JsonReport.write(report);
      case GITHUB -> GithubReport.write(report, gate);
      case MARKDOWN -> MarkdownReport.write(report, gate);
    };
  }
}
