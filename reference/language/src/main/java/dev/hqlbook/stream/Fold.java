package dev.hqlbook.stream;

import dev.hqlbook.value.Value;
import java.util.function.Supplier;

/**
 * One pass of a step that reduces many values to one, such as {@code sum}. See {@code
 * book/language/aggregates.md}.
 */
public interface Fold extends Receiver {
  /** The result, asked for once, after {@link #end}. */
  Value result();

  /** A fold whose result is known beforehand. */
  static Fold known(Value result) {
    return of(SATISFIED, () -> result);
  }

  static Fold of(Receiver each, Supplier<Value> result) {
    return new Fold() {
      @Override
      public boolean accept(Value value) {
        return each.accept(value);
      }

      @Override
      public Value result() {
        return result.get();
      }
    };
  }
}
