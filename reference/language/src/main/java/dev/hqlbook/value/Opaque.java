package dev.hqlbook.value;

import dev.hqlbook.types.Type;

/**
 * A value that only built-ins look into, such as an endpoint or a format. It compares by its Java
 * {@code equals}, and sorts if it is {@link Comparable}.
 */
public non-sealed interface Opaque extends Value {
  /** Its printed form, such as {@code file("a.csv")}. */
  String show();

  /** What it becomes when stored in Data or encoded. */
  default Value asData() {
    return new StringValue(show());
  }

  /** Whether it passes a test for the type. The checker allows a test for few opaque types. */
  default boolean isOf(Type type) {
    return false;
  }

  @Override
  default ValueKind kind() {
    return ValueKind.OPAQUE;
  }
}
