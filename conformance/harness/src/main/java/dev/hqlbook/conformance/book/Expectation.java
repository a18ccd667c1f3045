package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.dialect.StatedOutput;
import dev.hqlbook.conformance.engine.Output;

/**
 * The output that the book states for a step, and the lines that state it.
 *
 * @param line the first of them, where standard output starts
 * @param endLine the line after the last; equal to {@code line} if there is none
 * @param stderrLine where standard error starts, or would
 * @param statusLine the line that sets the status, or else the step's own
 */
public record Expectation(
    StatedOutput stated, int line, int endLine, int stderrLine, int statusLine) {
  /** Success in silence, stated by no line. */
  static Expectation silence(int line) {
    return new Expectation(StatedOutput.exactly(Output.NONE), line, line, line, line);
  }

  /** The output, with any wildcards as they are written. */
  public Output output() {
    return stated.output();
  }

  /** What the book would state for this output, keeping the wildcards that still match. */
  public StatedOutput fittedTo(Output actual) {
    return stated.fittedTo(actual);
  }
}
