package dev.hqlbook.regex;

/** A pattern that cannot be read. Its message is a short phrase that names the cause. */
public final class BadPattern extends RuntimeException {
  BadPattern(String cause) {
    super(cause, null, false, false);
  }
}
