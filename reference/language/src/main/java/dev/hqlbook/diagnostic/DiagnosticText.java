package dev.hqlbook.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Renders diagnostics as text: a heading, the source line with carets, and notes. See {@code
 * book/language/diagnostics.md}.
 */
public final class DiagnosticText {
  /** The most characters of a source line that are quoted. */
  private static final int WINDOW = 160;

  /** How many of them come before the span, in a line that is cut. */
  private static final int LEAD = 40;

  private DiagnosticText() {}

  /** One diagnostic, ending in a line feed. */
  public static String of(SourceDiagnostic diagnostic) {
    Span span = diagnostic.span();
    String line = Integer.toString(span.line());
    String margin = " ".repeat(line.length());
    StringBuilder text = new StringBuilder();
    text.append(heading(diagnostic)).append(": ").append(diagnostic.message()).append('\n');
    if (!span.source().equals(Source.IMPLIED)) {
      text.append(margin).append("--> ").append(span.location()).append('\n');
      text.append(margin).append(" |\n");
      quote(span, text.append(line).append(" | "), margin);
    }
    diagnostic
        .notes()
        .forEach((note, says) -> text.append(margin + " = " + word(note) + ": " + says + "\n"));
    return text.toString();
  }

  /** Adds the span's line, or a window of a long one, and the carets under it. */
  private static void quote(Span span, StringBuilder text, String margin) {
    String line = span.lineText();
    int length = line.codePointCount(0, line.length());
    int start = span.column() - 1;
    int from = Math.max(0, Math.min(start - LEAD, length - WINDOW));
    int to = Math.min(length, from + WINDOW);
    String before = from > 0 ? "…" : "";
    text.append(before);
    text.append(line, line.offsetByCodePoints(0, from), line.offsetByCodePoints(0, to));
    text.append(to < length ? "…\n" : "\n");
    int width = span.source().text().codePointCount(span.start(), span.end());
    text.append(margin).append(" | ").append(" ".repeat(before.length() + start - from));
    text.append("^".repeat(Math.max(1, Math.min(width, from + WINDOW - start)))).append('\n');
  }

  private static String heading(SourceDiagnostic diagnostic) {
    if (diagnostic.phase() == Phase.EXECUTE && diagnostic.severity() != Severity.INFO) {
      return diagnostic.isError() ? "evaluation failure" : "evaluation warning";
    }
    String kind = diagnostic.kind().label();
    return word(diagnostic.phase()) + " " + word(diagnostic.severity()) + "[" + kind + "]";
  }

  /** The line that ends two or more diagnostics, from how many there were of each severity. */
  public static String summary(Map<Severity, Long> counts) {
    List<String> parts = new ArrayList<>();
    for (Severity severity : List.of(Severity.FAILURE, Severity.ERROR, Severity.WARNING)) {
      parts.add(counts.getOrDefault(severity, 0L) + " " + word(severity));
    }
    long all = counts.values().stream().mapToLong(Long::longValue).sum();
    return all + " diagnostics: " + String.join(", ", parts) + "\n";
  }

  /** A phase, severity or note as diagnostics spell it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
