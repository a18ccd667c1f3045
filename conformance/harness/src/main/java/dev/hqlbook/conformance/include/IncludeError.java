package dev.hqlbook.conformance.include;

/** An include that cannot be carried out. Its message is for the book's author. */
public final class IncludeError extends RuntimeException {
  /** An error without a stack trace. */
  public IncludeError(String message) {
    super(message, null, false, false);
  }
}
