package dev.hqlbook.value.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Formats Floats, and recognises the syntax of numbers. See {@code book/language/numbers.md}. */
public final class NumberText {
  /** The most digits that a Decimal has after its point. */
  public static final int MAX_SCALE = 154;

  /** The most bits that a Decimal's digits take. */
  public static final int MAX_BITS = 512;

  /** Longer text is beyond any Decimal or Float, and would take quadratic time to find that out. */
  private static final int LONGEST = 1000;

  private NumberText() {}

  /** A Float's printed form: {@code 2.0}, {@code 0.125}, {@code 1e16}, {@code 1.5e-7}. */
  public static String of(double value) {
    if (value == 0) {
      return Double.toString(value);
    }
    BigDecimal digits = shortest(value).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= 16 || exponent < -4) {
      return digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
    return withPoint(digits);
  }

  /** A Float with no exponent, as CSV has it: {@code 0.00000015}. */
  public static String plain(double value) {
    return value == 0 ? of(value) : withPoint(shortest(value).stripTrailingZeros());
  }

  private static String withPoint(BigDecimal digits) {
    return digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
  }

  /** The fewest digits that read back as {@code value}, which Java 17's own conversion misses. */
  public static BigDecimal shortest(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  /** Whether the text is digits after an optional sign. */
  public static boolean isInteger(String text) {
    int start = afterSign(text, 0);
    return start < text.length() && afterDigits(text, start) == text.length();
  }

  /**
   * Whether the text is digits with at most one point, between an optional sign and an optional
   * exponent.
   */
  public static boolean isNumber(String text) {
    int start = afterSign(text, 0);
    int point = afterDigits(text, start);
    int end = charAt(text, point) == '.' ? afterDigits(text, point + 1) : point;
    if ((point == start && end <= point + 1) || text.length() > LONGEST) {
      return false;
    }
    if (charAt(text, end) == 'e' || charAt(text, end) == 'E') {
      int exponent = afterSign(text, end + 1);
      end = afterDigits(text, exponent);
      return end == text.length() && end > exponent && end <= exponent + 4;
    }
    return end == text.length();
  }

  private static int afterSign(String text, int at) {
    return charAt(text, at) == '-' || charAt(text, at) == '+' ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static char charAt(String text, int at) {
    return at < text.length() ? text.charAt(at) : ' ';
  }
}
