package dev.hqlbook.value;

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

  @Override
  default ValueKind kind() {
    return ValueKind.OPAQUE;
  }
}
