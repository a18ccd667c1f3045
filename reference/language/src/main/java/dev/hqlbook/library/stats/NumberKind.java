package dev.hqlbook.library.stats;

import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;

/** The type of a statistic's input, which decides how it is computed and what type it gives. */
enum NumberKind {
  INT("Int", "Float"),
  FLOAT("Float", "Float"),
  DECIMAL("Decimal", "Decimal");

  final String input;
  final String output;

  NumberKind(String input, String output) {
    this.input = input;
    this.output = output;
  }

  Moments moments() {
    return this == FLOAT ? new FloatMoments() : new ExactMoments(this);
  }

  /** Converts a statistic that was computed in decimal. A Float is rounded only here. */
  Value result(BigDecimal exact) {
    return this == DECIMAL ? Arithmetic.decimal(exact) : Arithmetic.finite(exact.doubleValue());
  }
}
