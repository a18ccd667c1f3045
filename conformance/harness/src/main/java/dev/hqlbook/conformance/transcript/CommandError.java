package dev.hqlbook.conformance.transcript;

/** A command line that the transcript shell does not understand. The caller knows its place. */
public final class CommandError extends RuntimeException {
  /** Ends a message about what only a real shell can do. */
  static final String REAL_SHELL = ". For a real shell, set shell = \"bash\" in book.toml";

  CommandError(String message) {
    super(message, null, false, false);
  }
}
