package dev.hqlbook.stream;

import dev.hqlbook.value.Value;
import java.util.function.UnaryOperator;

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

  /** The same stretch, with a function of each value. If the function throws, the part fails. */
  default Part mapped(UnaryOperator<Value> function) {
    Part whole = this;
    return new Part() {
      @Override
      public Cursor open() {
        Cursor values = whole.open();
        return () -> {
          Value value = values.next();
          return value == null ? null : function.apply(value);
        };
      }

      @Override
      public void commit() {
        whole.commit();
      }

      @Override
      public boolean isLast() {
        return whole.isLast();
      }
    };
  }
}
