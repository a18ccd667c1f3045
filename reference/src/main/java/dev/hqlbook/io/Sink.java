package dev.hqlbook.io;

import dev.hqlbook.value.Value;

/** An endpoint while it is written one value at a time. It gets one of the two endings, once. */
public interface Sink {
  void write(Value value);

  /** The values have ended. With none at all, this is when a file is emptied or made. */
  void finish();

  /** The run failed or was stopped: closes what was written, and touches no file if nothing was. */
  void abandon();
}
