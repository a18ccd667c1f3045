package dev.hqlbook;

import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An error or warning about a program, as {@code book/language/diagnostics.md} describes them. The
 * value of each environment variable that the program read is hidden in it, as {@code <env NAME>}.
 *
 * @param isError false for a warning
 * @param kind the word that tools match on, such as {@code type-mismatch}
 * @param origin what the program is called
 * @param line the line in the program, from 1
 * @param column the column, from 1, in code points
 * @param notes the extra lines in printing order, by labels such as {@code help} and {@code trace}
 * @param text all of it as {@code hql} prints it, with the program's line quoted
 */
public record Diagnostic(
    boolean isError,
    Phase phase,
    String kind,
    String message,
    String origin,
    int line,
    int column,
    Map<String, String> notes,
    String text) {

  /** When a diagnostic arose. */
  public enum Phase {
    PARSE,
    CHECK,
    EXECUTE
  }

  /** Copies the notes. */
  public Diagnostic {
    notes = Collections.unmodifiableMap(new LinkedHashMap<>(notes));
  }

  static Diagnostic of(dev.hqlbook.diagnostic.SourceDiagnostic found) {
    Map<String, String> notes = new LinkedHashMap<>();
    found.notes().forEach((note, says) -> notes.put(DiagnosticText.word(note), says));
    Phase phase =
        switch (found.phase()) {
          case PARSE -> Phase.PARSE;
          case CHECK -> Phase.CHECK;
          case EXECUTE -> Phase.EXECUTE;
        };
    Span span = found.span();
    return new Diagnostic(
        found.isError(),
        phase,
        found.kind().label(),
        found.message(),
        span.source().origin(),
        span.line(),
        span.column(),
        notes,
        DiagnosticText.of(found));
  }

  /** One line for a log: {@code ORIGIN:LINE:COLUMN: KIND: MESSAGE}. */
  @Override
  public String toString() {
    return origin + ":" + line + ":" + column + ": " + kind + ": " + message;
  }
}
