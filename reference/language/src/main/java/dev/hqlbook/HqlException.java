package dev.hqlbook;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A program has an error, or a run gave no value. The message shows the first few errors. */
public final class HqlException extends RuntimeException {
  private static final int MOST_SHOWN = 10;

  private final List<Diagnostic> diagnostics;

  HqlException(String message, List<Diagnostic> diagnostics) {
    super(message);
    this.diagnostics = List.copyOf(diagnostics);
  }

  static HqlException of(List<Diagnostic> diagnostics) {
    String errors =
        diagnostics.stream()
            .filter(Diagnostic::isError)
            .limit(MOST_SHOWN)
            .map(Diagnostic::text)
            .collect(joining("\n"));
    return new HqlException(errors.stripTrailing(), diagnostics);
  }

  /** The errors and warnings, in order. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
