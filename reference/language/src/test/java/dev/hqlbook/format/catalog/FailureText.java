package dev.hqlbook.format.catalog;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import java.util.stream.Collectors;

/** A failure's message with its notes. */
final class FailureText {
  private FailureText() {}

  static String of(Failure failure) {
    failure.at(new Span(new Source("test", ""), 0, 0));
    return failure.getMessage()
        + failure.toDiagnostic(Phase.EXECUTE, false).notes().values().stream()
            .map(note -> " (" + note + ")")
            .collect(Collectors.joining());
  }
}
