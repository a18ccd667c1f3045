package dev.hqlbook.value;

/**
 * A value with no parts: a string, a number, a Bool, octets or a time. See {@code
 * book/language/types.md}.
 */
public sealed interface Scalar extends Value
    permits StringValue, IntValue, DecimalValue, FloatValue, BoolValue, BytesValue, TimeValue {
  /** The kinds of scalar, one for each class. Switch over them with no {@code default}. */
  enum Kind {
    STRING,
    INT,
    DECIMAL,
    FLOAT,
    BOOL,
    BYTES,
    DATE,
    DATE_TIME,
    INSTANT,
    DURATION
  }

  Kind scalarKind();

  /** The scalar as text, with no quotes or escapes. Printing and every writer start from this. */
  String text();

  @Override
  default ValueKind kind() {
    return ValueKind.SCALAR;
  }
}
