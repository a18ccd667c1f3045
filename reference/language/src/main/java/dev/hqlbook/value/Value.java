package dev.hqlbook.value;

/**
 * A value of a running program. Values are immutable. {@link ValueKind} lists their kinds.
 *
 * <p>HQL's equality is {@link Equality}, not {@code equals}; {@link Key} wraps a value for use in
 * Java's hash tables. See {@code book/language/types.md}.
 */
public sealed interface Value
    permits Scalar,
        Empty,
        Some,
        ResultValue,
        Elements,
        Mapping,
        RecordValue,
        FunctionValue,
        Opaque {
  /**
   * The kinds of value. Code that treats kinds differently uses a switch expression with no {@code
   * default}, so that a new kind does not compile until it is handled. {@link Scalar.Kind} lists
   * the kinds of scalar in the same way. See {@code book/language/types.md}.
   */
  enum ValueKind {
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

  /** The kind to switch over. It tells which class the value may be cast to. */
  ValueKind kind();
}
