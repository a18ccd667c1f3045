package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;

/** A failure's message with the line from its notes. */
final class FailureText {
  private FailureText() {}

  static String of(Failure failure) {
    failure.at(new Span(new Source("test", ""), 0, 0));
    String line = failure.toDiagnostic(Phase.EXECUTE, false).notes().get(Note.SOURCE);
    return failure.getMessage() + (line == null ? "" : " (" + line + ")");
  }
}
