package dev.hqlbook.stream;

import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.function.Supplier;

/**
 * One pass of a step that reduces many values to one, such as {@code sum}. See {@code
 * book/language/aggregates.md}.
 */
public interface Fold extends Receiver {
  /** The result, asked for once, after {@link #end}. */
  Value result();

  /**
   * A new fold for a later stretch of the input, which may run on another thread, and whose result
   * {@link #merge} takes. Unless the step knows better, that result is the values themselves.
   */
  default Fold part() {
    return new HeldPart();
  }

  /**
   * Takes the result of a {@link #part}, exactly as if it had been given that part's values, and
   * says whether it wants more.
   */
  default boolean merge(Value part) {
    for (Value value : ((ListValue) part).items()) {
      if (!accept(value)) {
        return false;
      }
    }
    return true;
  }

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
