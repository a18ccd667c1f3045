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
  /** The kind to switch over. It tells which class the value may be cast to. */
  ValueKind kind();
}
