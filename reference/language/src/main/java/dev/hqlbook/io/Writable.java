package dev.hqlbook.io;

import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Value;

/** An endpoint that {@code sink} and {@code target} write to. */
public interface Writable extends Opaque {
  /** Begins a write. Callers go through {@link WriteRequest#open}, which sees that it is ended. */
  Sink open(WriteRequest writing);

  /** Writes one completed value. Unless the endpoint has a whole form, that is a single piece. */
  default void writeWhole(WriteRequest writing, Value value) {
    Sink sink = writing.open(this);
    sink.write(value);
    sink.finish();
  }
}
