package dev.hqlbook.diagnostic;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One message about a program.
 *
 * @param recovered whether the work went on past it, as under {@code --report collect}
 * @param notes its extra lines, in printing order
 */
public record SourceDiagnostic(
    Phase phase,
    Severity severity,
    Kind kind,
    String message,
    Span span,
    boolean recovered,
    Map<Note, String> notes) {

  /** Copies the notes. */
  public SourceDiagnostic {
    notes = Collections.unmodifiableMap(new TreeMap<>(notes));
  }

  /** A warning of the checker. */
  public static SourceDiagnostic warning(Kind kind, String message, Span span) {
    return new SourceDiagnostic(Phase.CHECK, Severity.WARNING, kind, message, span, true, Map.of());
  }

  /** The same diagnostic in other words. */
  public SourceDiagnostic saying(String otherMessage, Map<Note, String> otherNotes) {
    return new SourceDiagnostic(phase, severity, kind, otherMessage, span, recovered, otherNotes);
  }

  /** Whether it makes the run exit with status 1. */
  public boolean isError() {
    return severity.compareTo(Severity.ERROR) >= 0;
  }
}
