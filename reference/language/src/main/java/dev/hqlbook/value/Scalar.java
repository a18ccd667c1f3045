package dev.hqlbook.value;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;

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
    DURATION;

    /** The type of the scalars of this kind. */
    public Type type() {
      return switch (this) {
        case STRING -> Types.STRING;
        case INT -> Types.INT;
        case DECIMAL -> Types.DECIMAL;
        case FLOAT -> Types.FLOAT;
        case BOOL -> Types.BOOL;
        case BYTES -> Types.BYTES;
        case DATE -> Types.DATE;
        case DATE_TIME -> Types.DATE_TIME;
        case INSTANT -> Types.INSTANT;
        case DURATION -> Types.DURATION;
      };
    }
  }

  Kind scalarKind();

  /** The scalar as text, with no quotes or escapes. Printing and every writer start from this. */
  String text();

  @Override
  default ValueKind kind() {
    return ValueKind.SCALAR;
  }
}
