package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.io.fs.Wildcards;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.convert.Times;
import dev.hqlbook.value.operator.Arithmetic;

/**
 * Implements SQL's operators on values. A type mismatch throws a {@link Failure}, which fails one
 * record. See {@code book/sink/sql.md}.
 */
final class SqlValues {
  // The wildcards of LIKE, as numbers that no code point has.
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  /** Up to here a double holds every integer. */
  private static final double EXACT = 0x1p53;

  private SqlValues() {}

  static boolean isNull(Value value) {
    return value == Empty.NULL;
  }

  /** Whether a condition holds, which null does not. */
  static boolean holds(String where, Value value) {
    if (!isNull(value) && !(value instanceof BoolValue)) {
      throw mismatch(where, "a boolean", value);
    }
    return value == BoolValue.TRUE;
  }

  static Value member(Value value, String key) {
    if (value instanceof DataRecord record) {
      Value member = record.get(key);
      return member == null ? Empty.NULL : member;
    }
    if (isNull(value)) {
      return value;
    }
    throw mismatch("." + key, "a map", value);
  }

  /** {@code value[index]}, from 0, or from the end if negative. Null past either end. */
  static Value element(Value value, Value index) {
    if (isNull(value) || isNull(index)) {
      return Empty.NULL;
    }
    if (index instanceof StringValue key) {
      return member(value, key.value());
    }
    if (!(value instanceof ListValue list)) {
      throw mismatch("an index", "a list", value);
    }
    long position = whole("an index", index);
    position += position < 0 ? list.items().size() : 0;
    return position < 0 || position >= list.items().size()
        ? Empty.NULL
        : list.items().get((int) position);
  }

  /** Of two values that are not null. */
  static boolean equal(Value a, Value b) {
    if (a instanceof StringValue left && b instanceof StringValue right) {
      return left.value().equals(right.value());
    }
    if (isTimeAndString(a, b) || isTimeAndString(b, a)) {
      return compare(a, b) == 0;
    }
    if (!(Order.isNumber(a) && Order.isNumber(b)) && !Data.shape(a).equals(Data.shape(b))) {
      throw incomparable(a, b);
    }
    return Equality.equal(a, b);
  }

  /** Of two values that are not null. */
  static int compare(Value a, Value b) {
    if (isTimeAndString(a, b)) {
      return compareWithText((TimeValue) a, (StringValue) b);
    } else if (isTimeAndString(b, a)) {
      return -Integer.signum(compareWithText((TimeValue) b, (StringValue) a));
    }
    boolean texts = a instanceof StringValue && b instanceof StringValue;
    boolean alike = Scalars.isStoredAsString(a) && a.getClass().isInstance(b);
    if (!texts && !alike && !(Order.isNumber(a) && Order.isNumber(b))) {
      throw incomparable(a, b);
    }
    return Order.compare(a, b);
  }

  private static boolean isTimeAndString(Value a, Value b) {
    return b instanceof StringValue && a instanceof TimeValue;
  }

  /**
   * SQL writes a time as a string. One that spells no such time, as a month, is compared as text.
   */
  private static int compareWithText(TimeValue time, StringValue text) {
    TimeValue other = Times.readLoose(text, time.scalarKind());
    return other != null ? time.compareWith(other) : Order.compareText(time.text(), text.value());
  }

  /**
   * One of {@code + - * / % & | ^}. Integers stay exact, and all else is done in doubles.
   *
   * @param truncates whether a division drops the fraction
   */
  static Value calculate(String operator, Value a, Value b, boolean truncates) {
    if (isNull(a) || isNull(b)) {
      return Empty.NULL;
    }
    return switch (operator) {
      case "&" -> new IntValue(whole(operator, a) & whole(operator, b));
      case "|" -> new IntValue(whole(operator, a) | whole(operator, b));
      case "^" -> new IntValue(whole(operator, a) ^ whole(operator, b));
      case "+" -> apply(Arithmetic.ADD, operator, a, b, true);
      case "-" -> apply(Arithmetic.SUBTRACT, operator, a, b, true);
      case "*" -> apply(Arithmetic.MULTIPLY, operator, a, b, true);
      case "%" -> apply(Arithmetic.REMAINDER, operator, a, b, true);
      default -> apply(Arithmetic.DIVIDE, operator, a, b, truncates || divides(b, a));
    };
  }

  /**
   * SQL's LIKE: {@code %} is any text, {@code _} one character, and a backslash makes the next one
   * plain. Only the last {@code %} is ever retried, so no pattern takes exponential time.
   */
  static boolean like(Value text, Value pattern) {
    int[] have = string("LIKE", text).codePoints().toArray();
    int[] want = string("LIKE", pattern).codePoints().toArray();
    int parts = 0;
    for (int i = 0; i < want.length; i++) {
      if (want[i] == '\\' && i + 1 < want.length) {
        want[parts++] = want[++i];
      } else {
        want[parts++] = want[i] == '%' ? ANY_TEXT : want[i] == '_' ? ANY_CHARACTER : want[i];
      }
    }
    return Wildcards.matches(
        parts,
        have.length,
        part -> want[part] == ANY_TEXT,
        (part, item) -> want[part] == ANY_CHARACTER || want[part] == have[item]);
  }

  /** A computed number. One without a fraction is written without one, as JSON has one type. */
  static Value number(double value) {
    return value == Math.rint(value) && Math.abs(value) <= EXACT
        ? new IntValue((long) value)
        : Arithmetic.finite(value);
  }

  static Value numeric(String user, Value value) {
    if (!Order.isNumber(value)) {
      throw mismatch(user, "a number", value);
    }
    return value;
  }

  static double real(String user, Value value) {
    return Order.nearest(numeric(user, value));
  }

  static long whole(String user, Value value) {
    try {
      return Order.exact(numeric(user, value)).longValueExact();
    } catch (ArithmeticException fractionOrHuge) {
      throw mismatch(user, "a 64-bit integer", value);
    }
  }

  static String string(String user, Value value) {
    if (value instanceof StringValue string) {
      return string.value();
    } else if (value instanceof TimeValue time) {
      return time.text();
    }
    throw mismatch(user, "a string", value);
  }

  static Failure mismatch(String user, String needed, Value found) {
    return new Failure(Kind.SHAPE_MISMATCH, user + " needs " + needed + ", not " + named(found));
  }

  static String named(Value value) {
    if (!(value instanceof Scalar scalar)) {
      return "a " + Data.shape(value);
    }
    return switch (scalar.scalarKind()) {
      case STRING -> "the string '" + Printer.cut(scalar.text()) + "'";
      case INT, DECIMAL, FLOAT -> "the number " + Printer.brief(scalar);
      case BOOL -> "a boolean";
      case BYTES -> "the bytes " + Printer.brief(scalar);
      case DATE, DATE_TIME, INSTANT, DURATION -> "the " + Data.shape(scalar) + " " + scalar.text();
    };
  }

  private static Value apply(Arithmetic how, String operator, Value a, Value b, boolean exactly) {
    if (exactly && a instanceof IntValue && b instanceof IntValue) {
      return how.apply(a, b);
    }
    Value result = how.apply(new FloatValue(real(operator, a)), new FloatValue(real(operator, b)));
    return number(((FloatValue) result).value());
  }

  private static boolean divides(Value divisor, Value dividend) {
    return divisor instanceof IntValue by
        && dividend instanceof IntValue of
        && by.value() != 0
        && of.value() % by.value() == 0;
  }

  private static Failure incomparable(Value a, Value b) {
    return new Failure(Kind.SHAPE_MISMATCH, "cannot compare " + named(a) + " with " + named(b));
  }
}
