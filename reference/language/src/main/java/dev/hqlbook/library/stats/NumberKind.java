package dev.hqlbook.library.stats;

import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.operator.DataNumbers;
import java.math.BigDecimal;

/** The type of a statistic's input, which decides how it is computed and what type it gives. */
enum NumberKind {
  INT("Int", "Float"),
  FLOAT("Float", "Float"),
  DECIMAL("Decimal", "Decimal"),
  /** Numbers of any kind, which Data or cells held. */
  DATA("$", "Decimal");

  final String input;
  final String output;

  NumberKind(String input, String output) {
    this.input = input;
    this.output = output;
  }

  Moments moments() {
    return this == FLOAT ? new FloatMoments() : new ExactMoments(this);
  }

  /** The statistic {@code above / below}. */
  Value quotient(BigDecimal above, BigDecimal below) {
    // A double holds 15 digits exactly, and its division rounds once, as the long way does.
    return this == INT && above.precision() <= 15 && below.precision() <= 15
        ? Arithmetic.finite(above.doubleValue() / below.doubleValue())
        : result(Arithmetic.quotient(above, below));
  }

  /** Converts a statistic that was computed in decimal. A Float is rounded only here. */
  Value result(BigDecimal exact) {
    return switch (this) {
      case INT, FLOAT -> Arithmetic.finite(exact.doubleValue());
      case DECIMAL -> Arithmetic.decimal(exact);
      case DATA -> Arithmetic.decimal(DataNumbers.shortened(exact));
    };
  }
}
