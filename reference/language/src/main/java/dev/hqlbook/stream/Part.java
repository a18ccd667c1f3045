package dev.hqlbook.stream;

/** A stretch of an input that can be read on any thread. See {@link Cursor#nextPart}. */
public interface Part {
  /**
   * Its values, once. The cursor throws if the stretch is damaged or cannot be read on its own, and
   * what it throws is never shown.
   */
  Cursor open();

  /** Says that its values have been used. Parts are committed in order, on the cursor's thread. */
  default void commit() {}

  /** Whether the input is known to have no values after these. */
  default boolean isLast() {
    return false;
  }
}
