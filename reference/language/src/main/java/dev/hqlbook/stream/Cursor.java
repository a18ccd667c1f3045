package dev.hqlbook.stream;

import dev.hqlbook.value.Value;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** One pass over some values, pulled one at a time. */
public interface Cursor extends AutoCloseable {
  /** Gives nothing. */
  Cursor EMPTY = () -> null;

  /** The next value, or null after the last. It may wait for input. */
  @Nullable Value next();

  /**
   * Hands out the next stretch of values, or null if the rest must come from {@link #next}. Parts
   * are asked for before any value is. A later {@code next} goes on from the first part that was
   * not committed, so a part that fails loses nothing.
   */
  default @Nullable Part nextPart() {
    return null;
  }

  /** The line of a text on which the value last given starts, or 0 if that is not known. */
  default long line() {
    return 0;
  }

  /** Ends the pass, whether or not all values were taken. */
  @Override
  default void close() {}

  /**
   * Ends the pass because the program is failing or stopping: releases resources, but completes no
   * output.
   */
  default void abandon() {
    close();
  }

  static Cursor over(Iterator<Value> values) {
    return () -> values.hasNext() ? values.next() : null;
  }
}
