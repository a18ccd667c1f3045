package dev.hqlbook.format;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.NumberText;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * What the values of a Parquet column have been so far. No step from one to another loses digits.
 */
enum ColumnKind {
  NULLS("only nulls, as text"),
  BOOLEANS("Bools"),
  /** Integers that a double holds too. */
  INTEGERS("Ints"),
  WIDE_INTEGERS("Ints"),
  DOUBLES("Floats"),
  /** Strings, and lists and maps as JSON. */
  TEXTS("text"),
  /** Anything, as text. */
  MIXED("text");

  private static final long LARGEST_EXACT = 1L << 53;

  /** A double gives back any number of this many digits. */
  private static final int SURELY_EXACT = 15;

  /** C programs print a double with 17 digits, so their 23.100000000000001 is one. */
  private static final MathContext PRINTED = new MathContext(17, RoundingMode.HALF_EVEN);

  final String holds;

  ColumnKind(String holds) {
    this.holds = holds;
  }

  static ColumnKind of(Value data) {
    if (data instanceof IntValue integer) {
      long number = integer.value();
      return number >= -LARGEST_EXACT && number <= LARGEST_EXACT ? INTEGERS : WIDE_INTEGERS;
    } else if (data instanceof DecimalValue decimal) {
      return fitsDouble(decimal) ? DOUBLES : MIXED;
    } else if (data instanceof FloatValue) {
      return DOUBLES;
    }
    return data instanceof BoolValue ? BOOLEANS : data instanceof Empty ? NULLS : TEXTS;
  }

  /** The kind of a column that holds values of both. */
  ColumnKind and(ColumnKind other) {
    if (this == other || other == NULLS) {
      return this;
    } else if (this == NULLS || (this == INTEGERS && other.widensIntegers())) {
      return other;
    }
    return other == INTEGERS && widensIntegers() ? this : MIXED;
  }

  /** Whether a column that was fixed as this kind can take such a value as what it is. */
  boolean takes(ColumnKind other) {
    return and(other) == this
        || (this == INTEGERS && other == WIDE_INTEGERS)
        || (this == NULLS && other == TEXTS);
  }

  private boolean widensIntegers() {
    return this == WIDE_INTEGERS || this == DOUBLES;
  }

  private static boolean fitsDouble(DecimalValue decimal) {
    String digits = decimal.text();
    if (digits.length() <= SURELY_EXACT) {
      return true;
    }
    double near = Double.parseDouble(digits);
    BigDecimal given = decimal.value();
    return Double.isFinite(near)
        && (NumberText.shortest(near).compareTo(given) == 0
            || new BigDecimal(near).round(PRINTED).compareTo(given) == 0);
  }
}
