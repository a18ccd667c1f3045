package dev.hqlbook.conformance.engine;

import java.math.BigDecimal;
import java.time.Duration;

/** The moment, on the real clock, by which a call on a session must be over. */
public record Deadline(Duration timeout, long startNanos) {
  /** That long from now. */
  public static Deadline after(Duration timeout) {
    return new Deadline(timeout, System.nanoTime());
  }

  /** Zero or less once it has passed. */
  public long nanosLeft() {
    return timeout.toNanos() - (System.nanoTime() - startNanos);
  }

  /** The failure of a call that outlasted it. */
  public EngineFailure missed() {
    String seconds = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
    return new EngineFailure(EngineFailure.Kind.TIMEOUT, "still running after " + seconds + " s");
  }
}
