package dev.hqlbook.value;

/** A signed 64-bit integer. */
public record IntValue(long value) implements Value {}
