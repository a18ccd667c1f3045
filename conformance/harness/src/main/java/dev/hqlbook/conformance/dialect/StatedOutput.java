package dev.hqlbook.conformance.dialect;

import dev.hqlbook.conformance.engine.Output;
import java.util.Map;

/**
 * A command's output as a book states it.
 *
 * @param merged whether {@code stdout} stands for both streams
 */
public record StatedOutput(StreamPattern stdout, StreamPattern stderr, int status, boolean merged) {
  /** This output and no other. */
  public static StatedOutput exactly(Output output) {
    return new StatedOutput(
        new StreamPattern(output.stdout(), Map.of()),
        new StreamPattern(output.stderr(), Map.of()),
        output.status(),
        false);
  }

  /** The text of the streams, with wildcards as they are written. */
  public Output output() {
    return new Output(stdout.text(), stderr.text(), status);
  }

  /** See {@link StreamPattern#fittedTo}. */
  public StatedOutput fittedTo(Output actual) {
    return new StatedOutput(
        stdout.fittedTo(actual.stdout()),
        stderr.fittedTo(actual.stderr()),
        actual.status(),
        merged);
  }

  /** Whether it is a failure with a message. */
  public boolean isError() {
    return status != 0 && !(merged ? stdout : stderr).text().isEmpty();
  }
}
