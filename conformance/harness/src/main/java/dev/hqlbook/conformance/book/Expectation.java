package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Output;

/**
 * The output that the book states for a step, and the lines that state it.
 *
 * @param line the first of them, where standard output starts
 * @param endLine the line after the last; equal to {@code line} if there is none
 * @param stderrLine where standard error starts, or would
 * @param statusLine the line that sets the status, or else the step's own
 */
public record Expectation(Output output, int line, int endLine, int stderrLine, int statusLine) {
  /** Success in silence, stated by no line. */
  static Expectation silence(int line) {
    return new Expectation(Output.NONE, line, line, line, line);
  }
}
