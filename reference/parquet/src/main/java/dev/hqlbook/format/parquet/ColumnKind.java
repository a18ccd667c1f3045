package dev.hqlbook.format.parquet;

import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.NumberText;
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
    if (data instanceof DataRecord || data instanceof ListValue) {
      return TEXTS;
    }
    Scalar scalar = Data.leaf(data);
    if (scalar == null) {
      return NULLS;
    }
    return switch (scalar.scalarKind()) {
      case STRING, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> TEXTS;
      case INT -> fitsDouble(((IntValue) scalar).value()) ? INTEGERS : WIDE_INTEGERS;
      case DECIMAL -> fitsDouble((DecimalValue) scalar) ? DOUBLES : MIXED;
      case FLOAT -> DOUBLES;
      case BOOL -> BOOLEANS;
    };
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

  private static boolean fitsDouble(long number) {
    return number >= -LARGEST_EXACT && number <= LARGEST_EXACT;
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
