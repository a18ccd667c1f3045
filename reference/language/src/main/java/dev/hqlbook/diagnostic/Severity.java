package dev.hqlbook.diagnostic;

/** How much a diagnostic matters, least first. */
public enum Severity {
  DEBUG,
  INFO,
  WARNING,
  ERROR,
  FAILURE
}
