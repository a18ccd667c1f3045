package dev.hqlbook.value;

import java.math.BigDecimal;

/** An exact decimal number. It keeps its scale, so {@code 2.50} prints as written. */
public record DecimalValue(BigDecimal value) implements Value {}
