package dev.hqlbook.value.operator;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Reads Data as the number that it holds, and computes with numbers whose kinds are known only at
 * run time. See {@code book/language/short-functions.md}.
 */
public final class DataNumbers {
  /** The digits kept of a quotient that never ends: about as many as a Float has. */
  private static final int DIGITS = 16;

  /** A quotient with more digits than this is taken to be one that never ends. */
  private static final int EXACT_DIGITS = 34;

  private DataNumbers() {}

  /**
   * The number that Data or a cell holds; null if it is absent, null or an empty cell.
   *
   * @param user the operator or built-in that wants it, for the failure
   */
  public static @Nullable Value number(Value data, String user) {
    Value value = Some.unwrap(data);
    if (Order.isNumber(value)) {
      return value;
    }
    if (value instanceof StringValue text) {
      Value number = text.number();
      if (number != null) {
        return number;
      } else if (Cells.isInDoubt(text)) {
        throw Cells.doubt(text);
      }
    }
    if (isAbsent(value)) {
      return null;
    }
    Failure failure = wrongKind(user, "a number", value);
    throw value instanceof StringValue
        ? failure.with(Note.HELP, "`to_decimal()` reads a number from text, or gives `none`")
        : failure;
  }

  /** Whether it is {@code none}, null or an empty cell. */
  public static boolean isAbsent(Value data) {
    return Some.isAbsent(data) || Cells.isEmpty(Some.unwrap(data));
  }

  /** The failure of {@code user}, which wants Data of another kind. */
  public static Failure wrongKind(String user, String wanted, Value found) {
    String kind = Cells.isCell(found) ? "cell" : Data.shape(found);
    String who = user.isEmpty() ? "a condition" : "`" + user + "`";
    return new Failure(
        Kind.SHAPE_MISMATCH,
        who + " needs " + wanted + ", not the " + kind + " " + Printer.brief(found));
  }

  /** An operator on two numbers. A Float makes the result a Float, and division keeps fractions. */
  public static Value apply(Arithmetic operator, Value left, Value right) {
    if (left instanceof FloatValue || right instanceof FloatValue) {
      return operator.apply(toFloat(left), toFloat(right));
    } else if (operator != Arithmetic.DIVIDE || Order.exact(right).signum() == 0) {
      return operator.apply(left, right);
    } else if (left instanceof IntValue a
        && right instanceof IntValue b
        && a.value() % b.value() == 0) {
      return operator.apply(left, right);
    }
    return Arithmetic.decimal(quotient(Arithmetic.operand(left), Arithmetic.operand(right)));
  }

  public static FloatValue toFloat(Value number) {
    return Arithmetic.finite(Order.nearest(number));
  }

  public static DecimalValue toDecimal(Value number) {
    return number instanceof DecimalValue decimal
        ? decimal
        : Arithmetic.decimal(Order.exact(number));
  }

  /** The quotient: exact if it ends, and otherwise {@link #shortened}. */
  public static BigDecimal quotient(BigDecimal above, BigDecimal below) {
    return ends(above, below)
        ? above.divide(below)
        : above.divide(below, digitsFor(wholeDigits(above) - wholeDigits(below) + 1));
  }

  /** Whether the quotient ends, as it does if 2 and 5 are all that is left of the divisor. */
  private static boolean ends(BigDecimal above, BigDecimal below) {
    BigInteger rest = below.unscaledValue();
    rest = rest.shiftRight(rest.getLowestSetBit());
    BigInteger five = BigInteger.valueOf(5);
    while (rest.remainder(five).signum() == 0) {
      rest = rest.divide(five);
    }
    return above.unscaledValue().remainder(rest).signum() == 0;
  }

  /** A result that was computed to many digits, cut to those of a quotient that never ends. */
  public static BigDecimal shortened(BigDecimal result) {
    return result.precision() <= EXACT_DIGITS
        ? result
        : result.round(digitsFor(wholeDigits(result)));
  }

  /** Rounding never reaches the whole part. */
  private static MathContext digitsFor(int wholeDigits) {
    return new MathContext(Math.max(DIGITS, wholeDigits + 1), RoundingMode.HALF_EVEN);
  }

  private static int wholeDigits(BigDecimal number) {
    return number.precision() - number.scale();
  }
}
