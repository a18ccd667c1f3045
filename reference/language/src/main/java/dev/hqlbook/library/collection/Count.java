package dev.hqlbook.library.collection;

import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Value;
import java.util.function.Predicate;

/** Counts the elements that pass a test. See {@code book/language/aggregates.md}. */
public final class Count implements Fold {
  private final Predicate<Value> counted;
  private long count;

  Count(Predicate<Value> counted) {
    this.counted = counted;
  }

  public static Fold ofAll() {
    return new Count(value -> true);
  }

  @Override
  public boolean accept(Value value) {
    count += counted.test(value) ? 1 : 0;
    return true;
  }

  @Override
  public Value result() {
    return new IntValue(count);
  }

  @Override
  public Fold part() {
    return new Count(counted);
  }

  @Override
  public boolean merge(Value part) {
    count += ((IntValue) part).value();
    return true;
  }
}
