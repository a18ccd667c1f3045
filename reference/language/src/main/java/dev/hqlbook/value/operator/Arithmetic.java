package dev.hqlbook.value.operator;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Arrays;

/**
 * The five arithmetic operators, on operands whose types the checker has matched. See {@code
 * book/language/numbers.md}.
 */
public enum Arithmetic {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER;

  private static final int QUOTIENT_DIGITS = 100;
  private static final int FARTHEST_SCALE = 2000;

  public Value apply(Value left, Value right) {
    if (left instanceof IntValue a && right instanceof IntValue b) {
      return new IntValue(onInts(a.value(), b.value()));
    }
    return switch (((Scalar) left).scalarKind()) {
      case STRING -> concatenate(((Scalar) left).text(), ((Scalar) right).text());
      case INT, DECIMAL, FLOAT -> onNumbers(left, right);
      case BYTES -> concatenate(((BytesValue) left).value(), ((BytesValue) right).value());
      case DURATION -> onDurations(((DurationValue) left).value(), ((DurationValue) right).value());
      case BOOL, DATE, DATE_TIME, INSTANT ->
          throw new IllegalArgumentException("no arithmetic on " + left);
    };
  }

  private Value onNumbers(Value left, Value right) {
    return left instanceof FloatValue a && right instanceof FloatValue b
        ? finite(onFloats(a.value(), b.value()))
        : decimal(onDecimals(operand(left), operand(right)));
  }

  /** The checker lets durations be added and subtracted, and no more. */
  private Value onDurations(Duration left, Duration right) {
    try {
      return new DurationValue(this == ADD ? left.plus(right) : left.minus(right));
    } catch (ArithmeticException beyond64Bits) {
      throw TimeValue.outOfRange(this == ADD ? "+" : "-");
    }
  }

  private static Value concatenate(byte[] left, byte[] right) {
    Guard.requireOctets((long) left.length + right.length);
    byte[] both = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, both, left.length, right.length);
    return new BytesValue(both);
  }

  private static Value concatenate(String left, String right) {
    Guard.requireCharacters((long) left.length() + right.length());
    return new StringValue(left + right);
  }

  /**
   * A number as a decimal to compute with. Input may hold one such as {@code 1e999999999}, whose
   * digits must not be spelt out only to find that the result overflows.
   */
  public static BigDecimal operand(Value number) {
    BigDecimal exact = Order.exact(number);
    if (exact.scale() > FARTHEST_SCALE || exact.scale() < -FARTHEST_SCALE) {
      throw overflow();
    }
    return exact;
  }

  /** The Float, or an overflow if it is not finite. */
  public static FloatValue finite(double value) {
    if (!Double.isFinite(value)) {
      throw overflow();
    }
    return new FloatValue(value);
  }

  /** The Decimal, or an overflow if it has too many digits. */
  public static DecimalValue decimal(BigDecimal exact) {
    DecimalValue value = DecimalValue.inRange(exact);
    if (value == null) {
      throw overflow();
    }
    return value;
  }

  public static Failure overflow() {
    return new Failure(Kind.NUMERIC_OVERFLOW, "numeric overflow");
  }

  private long onInts(long a, long b) {
    refuseZero(b == 0);
    try {
      return switch (this) {
        case ADD -> Math.addExact(a, b);
        case SUBTRACT -> Math.subtractExact(a, b);
        case MULTIPLY -> Math.multiplyExact(a, b);
        case DIVIDE -> b == -1 ? Math.negateExact(a) : a / b;
        case REMAINDER -> a % b;
      };
    } catch (ArithmeticException e) {
      throw overflow();
    }
  }

  private double onFloats(double a, double b) {
    refuseZero(b == 0);
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
    };
  }

  private BigDecimal onDecimals(BigDecimal a, BigDecimal b) {
    refuseZero(b.signum() == 0);
    return switch (this) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> quotient(a, b);
      case REMAINDER -> a.remainder(b).setScale(Math.max(a.scale(), b.scale()));
    };
  }

  /**
   * The quotient as {@code /} gives it for Decimals: exact if it terminates, else to 100 digits.
   */
  public static BigDecimal quotient(BigDecimal a, BigDecimal b) {
    BigDecimal rounded = a.divide(b, new MathContext(QUOTIENT_DIGITS, RoundingMode.HALF_EVEN));
    if (rounded.precision() < QUOTIENT_DIGITS) {
      return rounded;
    }
    try {
      return a.divide(b);
    } catch (ArithmeticException neverEnds) {
      return rounded;
    }
  }

  private void refuseZero(boolean rightIsZero) {
    if (rightIsZero && (this == DIVIDE || this == REMAINDER)) {
      throw new Failure(Kind.DIVISION_BY_ZERO, "division by zero");
    }
  }
}
