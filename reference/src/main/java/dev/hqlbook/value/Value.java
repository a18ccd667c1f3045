package dev.hqlbook.value;

/**
 * A value of a running program. Values never change.
 *
 * <p>HQL's equality is {@link Equality}, not {@code equals}; {@link Key} carries it into Java's
 * hash tables.
 */
public sealed interface Value
    permits IntValue,
        FloatValue,
        DecimalValue,
        StringValue,
        BoolValue,
        Empty,
        Some,
        ResultValue,
        Elements,
        Mapping,
        RecordValue,
        FunctionValue,
        Opaque {}
