package dev.hqlbook.format.data;

import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Converts decoded numbers: to an Int if 64 bits hold it, and otherwise to an exact Decimal. */
public final class DecodedNumbers {
  /** A double gives back any number of this many digits. */
  private static final int SURELY_EXACT = 15;

  private DecodedNumbers() {}

  public static Value integer(BigInteger number) {
    return number.bitLength() < Long.SIZE
        ? new IntValue(number.longValue())
        : new DecimalValue(new BigDecimal(number));
  }

  /** Whether the shortest digits of the nearest double are this number, as those of 0.1 are. */
  public static boolean fitsDouble(BigDecimal number) {
    double near = number.doubleValue();
    return (number.precision() <= SURELY_EXACT && Math.abs(number.scale()) < NumberText.MAX_SCALE)
        || (Double.isFinite(near) && NumberText.shortest(near).compareTo(number) == 0);
  }

  /** Parses a syntactically valid number, and enforces the limits on length and exponent. */
  public static DecimalValue decimal(String text) {
    DataLimit.NUMBER_LENGTH.check(text.length());
    int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
    if (exponent >= 0) {
      BigInteger size = new BigInteger(text.substring(exponent + 1)).abs();
      DataLimit.EXPONENT.check(size.bitLength() < Long.SIZE ? size.longValue() : Long.MAX_VALUE);
    }
    BigDecimal exact = new BigDecimal(text);
    return new DecimalValue(exact.scale() < 0 ? exact.setScale(0) : exact);
  }
}
