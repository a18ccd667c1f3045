package dev.hqlbook.io;

import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint that is open for writing values one at a time. It ends with exactly one call of
 * {@link #finish} or {@link #abandon}.
 */
public interface Sink {
  void write(Value value);

  /** A fold that encodes later values on another thread, whose result {@link #write} takes. */
  default @Nullable Fold encoder() {
    return null;
  }

  /** The values have ended. With none at all, this is when a file is emptied or made. */
  void finish();

  /** The run failed or was stopped: closes what was written, and touches no file if nothing was. */
  void abandon();
}
