package dev.hqlbook.value;

/** An IEEE double that is finite. */
public record FloatValue(double value) implements Value {}
