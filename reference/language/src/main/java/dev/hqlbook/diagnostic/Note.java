package dev.hqlbook.diagnostic;

/** The extra lines that a diagnostic may have, in the order in which they print. */
public enum Note {
  /** Another place that matters, as {@code TEXT, at ORIGIN:LINE:COLUMN}. */
  NOTE,
  HELP,
  EXPECTED,
  /** The element that a step was working on. */
  ELEMENT,
  /** Where in the data the fault lies. */
  SOURCE,
  /** The names of the innermost function, with their values. */
  BINDINGS,
  /** The calls in progress, outermost first. */
  TRACE
}
