package dev.hqlbook.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Diagnostics as people read them: a heading, the source line with carets, and notes. */
public final class DiagnosticText {
  private DiagnosticText() {}

  /** One diagnostic, ending in a line feed. */
  public static String of(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    String line = Integer.toString(span.line());
    String margin = " ".repeat(line.length());
    int width = Math.max(1, span.source().text().codePointCount(span.start(), span.end()));
    StringBuilder text = new StringBuilder();
    text.append(heading(diagnostic)).append(": ").append(diagnostic.message()).append('\n');
    text.append(margin).append("--> ").append(span.location()).append('\n');
    text.append(margin).append(" |\n");
    text.append(line).append(" | ").append(span.lineText()).append('\n');
    text.append(margin).append(" | ").append(" ".repeat(span.column() - 1));
    text.append("^".repeat(width)).append('\n');
    diagnostic
        .notes()
        .forEach((note, says) -> text.append(margin + " = " + word(note) + ": " + says + "\n"));
    return text.toString();
  }

  private static String heading(Diagnostic diagnostic) {
    if (diagnostic.phase() == Phase.EXECUTE) {
      return "evaluation failure";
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
