package dev.hqlbook.value;

/** {@code true} or {@code false}. */
public enum BoolValue implements Value {
  FALSE,
  TRUE;

  public static BoolValue of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public boolean value() {
    return this == TRUE;
  }
}
