package dev.hqlbook.value;

/**
 * A value of a running program. Values never change.
 *
 * <p>HQL's equality is {@link Equality}, not {@code equals}; {@link Key} carries it into Java's
 * hash tables.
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
