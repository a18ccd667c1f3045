package dev.hqlbook.library.number;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.text.NumberText;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/**
 * Numeric built-ins, and conversions between Int, Float and Decimal. See {@code
 * book/language/numbers.md}.
 */
public final class NumberFunctions {
  private static final String[] NUMBERS = {"Int", "Float", "Decimal"};

  private NumberFunctions() {}

  public static Family family() {
    Family family = new Family("Numbers");
    family
        .function("abs(n: $): $", "The number without its sign.", NumberFunctions::abs)
        .over(NUMBERS);
    family
        .function(
            "abs(n: Duration): Duration", "The duration without its sign.", NumberFunctions::abs)
        .is(Builtin.Trait.UNLISTED);
    family
        .function(
            "sign(n: $): Int",
            "-1, 0 or 1, as the number is below, at or above zero.",
            call -> new IntValue(Order.exact(call.value(0)).signum()))
        .over(NUMBERS);
    family
        .function(
            "pow(base: $, exponent: $): $",
            "The base raised to the exponent, which as an Int cannot be negative.",
            NumberFunctions::pow)
        .over("Int", "Float");
    family.function(
        "gcd(a: Int, b: Int): Int",
        "The greatest common divisor, never negative.",
        NumberFunctions::gcd);
    family
        .function(
            "float(n: $): Float",
            "The nearest Float.",
            call -> Arithmetic.finite(Order.exact(call.value(0)).doubleValue()))
        .over("Int", "Decimal");
    family
        .function(
            "int(n: $): Int",
            "The whole part, cut toward zero.",
            call -> integer(Arithmetic.operand(call.value(0)).toBigInteger()))
        .over("Float", "Decimal");
    family
        .function(
            "decimal(n: $): Decimal",
            "The Decimal with the fewest digits that stand for the number.",
            call -> Arithmetic.decimal(Order.exact(call.value(0)).stripTrailingZeros()))
        .over("Int", "Float");
    family
        .function("decimal(n: Decimal): Decimal", "The Decimal itself.", call -> call.value(0))
        .is(Builtin.Trait.UNLISTED);
    real(
        family,
        "round",
        "The nearest whole Float. A half goes away from zero.",
        NumberFunctions::round);
    family.function(
        "round(n: Decimal, places: Int = 0): Decimal",
        "The Decimal at this many places. A half goes to the even digit.",
        NumberFunctions::roundDecimal);
    real(family, "floor", "The greatest whole Float that is not above it.", Math::floor);
    real(family, "ceil", "The least whole Float that is not below it.", Math::ceil);
    real(family, "sqrt", "The square root.", Math::sqrt);
    real(family, "exp", "Euler's number raised to this power.", Math::exp);
    real(family, "ln", "The natural logarithm.", Math::log);
    real(family, "log10", "The logarithm to base ten.", Math::log10);
    real(family, "sin", "The sine of an angle in radians.", Math::sin);
    real(family, "cos", "The cosine of an angle in radians.", Math::cos);
    real(family, "tan", "The tangent of an angle in radians.", Math::tan);
    real(family, "asin", "The angle with this sine, from -π/2 to π/2.", Math::asin);
    real(family, "acos", "The angle with this cosine, from 0 to π.", Math::acos);
    real(family, "atan", "The angle with this tangent, from -π/2 to π/2.", Math::atan);
    family.function(
        "atan2(y: Float, x: Float): Float",
        "The angle of the point (x, y) from the x axis, from -π to π.",
        call -> Arithmetic.finite(Math.atan2(call.real(0), call.real(1))));
    return family;
  }

  private static void real(Family family, String name, String text, DoubleUnaryOperator function) {
    family.function(
        name + "(n: Float): Float",
        text,
        call -> Arithmetic.finite(function.applyAsDouble(call.real(0))));
  }

  private static Value abs(Call call) {
    Value number = call.value(0);
    if (number instanceof IntValue integer) {
      return integer.value() < 0 ? Arithmetic.SUBTRACT.apply(new IntValue(0), number) : number;
    }
    if (number instanceof DurationValue duration) {
      try {
        return new DurationValue(duration.value().abs());
      } catch (ArithmeticException beyond64Bits) {
        throw TimeValue.outOfRange("abs");
      }
    }
    return number instanceof FloatValue real
        ? new FloatValue(Math.abs(real.value()))
        : new DecimalValue(call.decimal(0).abs());
  }

  private static Value pow(Call call) {
    if (call.value(0) instanceof FloatValue base) {
      return Arithmetic.finite(Math.pow(base.value(), call.real(1)));
    }
    if (call.integer(1) < 0) {
      throw call.invalid(1, "an Int's exponent cannot be negative");
    }
    Value power = new IntValue(1);
    for (int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(call.integer(1)); bit >= 0; bit--) {
      power = Arithmetic.MULTIPLY.apply(power, power);
      if ((call.integer(1) >> bit & 1) == 1) {
        power = Arithmetic.MULTIPLY.apply(power, call.value(0));
      }
    }
    return power;
  }

  private static Value gcd(Call call) {
    return integer(BigInteger.valueOf(call.integer(0)).gcd(BigInteger.valueOf(call.integer(1))));
  }

  private static Value integer(BigInteger whole) {
    if (whole.bitLength() >= Long.SIZE) {
      throw Arithmetic.overflow();
    }
    return new IntValue(whole.longValue());
  }

  /**
   * Rounds to the nearest integer. It avoids floor(n + 0.5), whose addition can itself round up.
   */
  private static double round(double n) {
    double whole = Math.floor(Math.abs(n));
    return Math.copySign(Math.abs(n) - whole < 0.5 ? whole : whole + 1, n);
  }

  private static Value roundDecimal(Call call) {
    long places = call.integer(1);
    int most = NumberText.MAX_SCALE;
    if (places < -most || places > most) {
      throw call.invalid(1, "`places` must be from -" + most + " to " + most);
    }
    return Arithmetic.decimal(
        Arithmetic.operand(call.value(0)).setScale((int) places, RoundingMode.HALF_EVEN));
  }
}
