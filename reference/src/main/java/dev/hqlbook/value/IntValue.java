package dev.hqlbook.value;

/** A signed 64-bit integer. */
public record IntValue(long value) implements Scalar {
  @Override
  public Kind scalarKind() {
    return Kind.INT;
  }

  @Override
  public String text() {
    return Long.toString(value);
  }
}
