package dev.hqlbook.value;

/** {@code true} or {@code false}. See {@code book/language/logic.md}. */
public enum BoolValue implements Scalar {
  FALSE,
  TRUE;

  public static BoolValue of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public boolean value() {
    return this == TRUE;
  }

  @Override
  public Kind scalarKind() {
    return Kind.BOOL;
  }

  @Override
  public String text() {
    return value() ? "true" : "false";
  }
}
