package dev.hqlbook.diagnostic;

import java.util.Locale;

/** What went wrong, as a word that tools can match on. The book has an example of each. */
public enum Kind {
  UNEXPECTED_TOKEN,
  UNKNOWN_NAME,
  UNKNOWN_STEP,
  UNKNOWN_FIELD,
  TYPE_MISMATCH,
  NON_EXHAUSTIVE_MATCH,
  SHAPE_MISMATCH,
  CONTRACT_VIOLATION,
  DIVISION_BY_ZERO,
  NUMERIC_OVERFLOW,
  IO_FAILURE,
  MALFORMED_DATA,
  INVALID_ARGUMENT,
  LIMIT_EXCEEDED,
  ALWAYS_TRUE_TEST,
  NAMING_CONVENTION;

  /** The kind as diagnostics spell it, such as {@code type-mismatch}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
