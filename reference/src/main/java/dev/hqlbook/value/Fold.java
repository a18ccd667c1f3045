package dev.hqlbook.value;

import java.util.function.Supplier;

/** One pass of a step that takes values and gives a single result, such as {@code sum}. */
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
