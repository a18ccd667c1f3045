package dev.hqlbook.conformance.transcript;

/** A command line that the transcript shell does not understand. The caller knows its place. */
public final class CommandError extends RuntimeException {
  CommandError(String message) {
    super(message, null, false, false);
  }
}
