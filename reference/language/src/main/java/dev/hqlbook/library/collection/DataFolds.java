package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.DataNumbers;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Declares folds over Data, which pass over what is absent. See {@code
 * book/language/short-functions.md}.
 */
public final class DataFolds {
  private DataFolds() {}

  /** Declares a fold whose {@code body} is given only numbers. */
  public static Builtin ofNumbers(
      Family family, String signature, String description, Builtin.Folding body) {
    return declare(
        family,
        signature,
        description,
        call -> {
          String name = call.site().name();
          return keeping(value -> DataNumbers.number(value, name), body.fold(call));
        });
  }

  /** Declares a fold that takes no elements but Data, and numbers that may be absent. */
  public static Builtin declare(
      Family family, String signature, String description, Builtin.Folding body) {
    return family
        .fold(signature, description, body)
        .over("Data", "Option<Data>")
        .is(Builtin.Trait.OVER_DATA)
        .is(Builtin.Trait.UNLISTED)
        .is(Builtin.Trait.COUNTS_REPEATS);
  }

  /** Gives {@code fold} what {@code read} makes of each element, unless that is null. */
  public static Fold keeping(Function<Value, @Nullable Value> read, Fold fold) {
    return new Fold() {
      @Override
      public boolean accept(Value value) {
        Value kept = read.apply(value);
        return kept == null || fold.accept(kept);
      }

      @Override
      public Value result() {
        return fold.result();
      }

      @Override
      public Fold part() {
        return keeping(read, fold.part());
      }

      @Override
      public boolean merge(Value part) {
        return fold.merge(part);
      }
    };
  }
}
