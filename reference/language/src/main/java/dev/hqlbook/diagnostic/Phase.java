package dev.hqlbook.diagnostic;

/** When a diagnostic arose. */
public enum Phase {
  PARSE,
  CHECK,
  EXECUTE
}
