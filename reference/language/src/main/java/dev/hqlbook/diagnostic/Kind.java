package dev.hqlbook.diagnostic;

import java.util.Locale;

/**
 * The category of a diagnostic, as a stable word that tools can match. See {@code
 * book/language/diagnostics.md}.
 */
public enum Kind {
  UNEXPECTED_TOKEN,
  UNKNOWN_NAME,
  UNKNOWN_STEP,
  UNKNOWN_FIELD,
  INVALID_IMPORT,
  TYPE_MISMATCH,
  NON_EXHAUSTIVE_MATCH,
  MISSING_IMPLEMENTATION,
  DUPLICATE_IMPLEMENTATION,
  UNSATISFIED_BOUND,
  SHAPE_MISMATCH,
  CONTRACT_VIOLATION,
  DIVISION_BY_ZERO,
  NUMERIC_OVERFLOW,
  IO_FAILURE,
  MALFORMED_DATA,
  INVALID_ARGUMENT,
  LIMIT_EXCEEDED,
  EFFECT,
  ALWAYS_TRUE_TEST,
  NAMING_CONVENTION;

  /** The kind as diagnostics spell it, such as {@code type-mismatch}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
