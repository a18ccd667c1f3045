package dev.hqlbook.conformance.engine;

import java.math.BigDecimal;
import java.time.Duration;

/** The moment, on the real clock, by which a call on a session must be over. */
record Deadline(Duration timeout, long startNanos) {
  static Deadline after(Duration timeout) {
    return new Deadline(timeout, System.nanoTime());
  }

  long nanosLeft() {
    return timeout.toNanos() - (System.nanoTime() - startNanos);
  }

  EngineFailure missed() {
    String seconds = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
    return new EngineFailure(EngineFailure.Kind.TIMEOUT, "still running after " + seconds + " s");
  }
}
