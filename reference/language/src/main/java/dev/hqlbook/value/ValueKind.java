package dev.hqlbook.value;

/**
 * The kinds of value. Code that treats kinds differently uses a switch expression with no {@code
 * default}, so that a new kind does not compile until it is handled. {@link Scalar.Kind} lists the
 * kinds of scalar in the same way. See {@code book/language/types.md}.
 */
public enum ValueKind {
  /** A {@link Scalar}. */
  SCALAR,
  /** {@link Empty#NONE} or {@link Empty#NULL}, which are equal. */
  ABSENT,
  /** {@link Empty#UNIT}. */
  UNIT,
  /** A {@link Some}. */
  SOME,
  /** A {@link ResultValue}. */
  RESULT,
  /** {@link Elements} that are a List or a lazy Seq. */
  LIST,
  /** A {@link SetValue}. */
  SET,
  /** {@link Elements} that may never end, and so cannot be printed or compared. */
  STREAM,
  /** A {@link Mapping}. */
  MAPPING,
  /** A {@link RecordValue}. */
  RECORD,
  /** A {@link FunctionValue}. */
  FUNCTION,
  /** An {@link Opaque} value. */
  OPAQUE
}
