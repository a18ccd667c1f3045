package dev.hqlbook.stream;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Value;
import java.util.List;

/** Takes values as they are pushed to it. */
public interface Receiver {
  /** A receiver that wants no values, as in {@code take(0)}. The source is then not opened. */
  Receiver SATISFIED = value -> false;

  /** Takes a value, and says whether it wants more. After false it is given no other. */
  boolean accept(Value value);

  /**
   * No more values will come. A stage may still pass on what it holds; it does not end the next
   * receiver, which is ended after it. This is not called after a failure.
   */
  default void end() {}

  /** Adds every value to {@code values}, up to the host's limit on a collection. */
  static Receiver appendingTo(List<Value> values) {
    return value -> {
      Guard.requireElements(values.size() + 1L);
      return values.add(value);
    };
  }
}
