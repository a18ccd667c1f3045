package dev.hqlbook.value;

/** An IEEE double that is finite. */
public record FloatValue(double value) implements Scalar {
  @Override
  public Kind scalarKind() {
    return Kind.FLOAT;
  }

  @Override
  public String text() {
    return NumberText.of(value);
  }
}
