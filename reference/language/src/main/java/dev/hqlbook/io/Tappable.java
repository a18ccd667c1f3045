package dev.hqlbook.io;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Opaque;
import java.util.function.Supplier;

/** An endpoint that {@code source} and {@code tap} read. */
public interface Tappable extends Opaque {
  /** Marks where a read begins. Nothing is opened until the result is asked for a pass. */
  Supplier<Cursor> tap(ReadRequest reading);
}
