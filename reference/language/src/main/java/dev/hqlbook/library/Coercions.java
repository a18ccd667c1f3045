package dev.hqlbook.library;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Coercion;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DataTimes;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.operator.DataNumbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Implements each {@link Coercion}. They have no names, so the catalog does not list them, and a
 * call's name is that of the operator or built-in which wants the value. See {@code
 * book/language/short-functions.md}.
 */
final class Coercions {
  private static final Map<Coercion, Builtin> BUILTINS = declare();

  private Coercions() {}

  static Builtin builtin(Coercion coercion) {
    return Objects.requireNonNull(BUILTINS.get(coercion));
  }

  private static Map<Coercion, Builtin> declare() {
    Family family = new Family("Coercions");
    Map<Coercion, Builtin> all = new HashMap<>();
    for (Coercion coercion : Coercion.values()) {
      all.put(
          coercion,
          family.function(
              coercion + "(value: Data): Data",
              "Uses Data as what it holds.",
              call -> apply(coercion, call)));
    }
    return all;
  }

  private static Value apply(Coercion coercion, Call call) {
    Value value = Some.unwrap(call.value(0));
    String user = call.site().name();
    return switch (coercion) {
      case TO_INT -> number(value, user, number -> whole(number, user));
      case TO_DECIMAL -> number(value, user, DataNumbers::toDecimal);
      case TO_FLOAT -> number(value, user, DataNumbers::toFloat);
      case TO_STRING -> Some.orNone(string(value, user));
      case TO_BOOL -> Some.orNone(bool(value, user));
      case TO_DATE -> Some.orNone(DataTimes.time(value, Scalar.Kind.DATE, user));
      case TO_DATETIME -> Some.orNone(DataTimes.time(value, Scalar.Kind.DATE_TIME, user));
      case TO_INSTANT -> Some.orNone(DataTimes.time(value, Scalar.Kind.INSTANT, user));
      case TO_DURATION -> Some.orNone(DataTimes.time(value, Scalar.Kind.DURATION, user));
      case TO_LIST -> list(value, user);
      case TO_STRINGS -> strings(list(value, user), user);
      case TO_DATA -> Data.of(value);
      case TO_CONDITION -> BoolValue.of(bool(value, user) == BoolValue.TRUE);
      case IS_STRING -> BoolValue.of(value instanceof StringValue);
      case IS_TEXT -> BoolValue.of(value instanceof StringValue text && !standsForNumber(text));
      case IS_NO_LIST -> BoolValue.of(!(value instanceof Elements));
      case IS_DATE -> BoolValue.of(DataTimes.holds(value, Scalar.Kind.DATE));
      case IS_DATETIME -> BoolValue.of(DataTimes.holds(value, Scalar.Kind.DATE_TIME));
      case IS_INSTANT -> BoolValue.of(DataTimes.holds(value, Scalar.Kind.INSTANT));
      case KNOWN_STRING -> ((StringValue) value).asText();
      case ADD -> add(value, Some.unwrap(call.value(1)));
      case SUBTRACT -> compute(Arithmetic.SUBTRACT, value, call.value(1), user);
      case MULTIPLY -> compute(Arithmetic.MULTIPLY, value, call.value(1), user);
      case DIVIDE -> compute(Arithmetic.DIVIDE, value, call.value(1), user);
      case REMAINDER -> compute(Arithmetic.REMAINDER, value, call.value(1), user);
    };
  }

  private static Value number(Value value, String user, UnaryOperator<Value> convert) {
    Value number = DataNumbers.number(value, user);
    return number == null ? Empty.NONE : new Some(convert.apply(number));
  }

  private static Value whole(Value number, String user) {
    if (number instanceof IntValue) {
      return number;
    }
    BigDecimal exact = Arithmetic.operand(number);
    try {
      return new IntValue(exact.longValueExact());
    } catch (ArithmeticException fractionOrBeyond64Bits) {
      throw DataNumbers.wrongKind(user, "an Int", number);
    }
  }

  private static boolean standsForNumber(StringValue text) {
    return text.number() != null || Cells.isEmpty(text) || Cells.isInDoubt(text);
  }

  private static @Nullable Value string(Value value, String user) {
    if (value instanceof StringValue text) {
      return text.asText();
    } else if (Some.isAbsent(value)) {
      return null;
    }
    boolean counts = user.equals("length") && value instanceof Elements;
    throw DataNumbers.wrongKind(user, "a string", value)
        .with(Note.HELP, counts ? "write `size`" : "`str` gives any value as a string");
  }

  private static @Nullable BoolValue bool(Value value, String user) {
    if (value instanceof BoolValue bool) {
      return bool;
    }
    BoolValue spelt = Cells.isCell(value) ? Cells.toBool((StringValue) value) : null;
    if (spelt != null || DataNumbers.isAbsent(value)) {
      return spelt;
    }
    throw DataNumbers.wrongKind(user, "a Bool", value)
        .with(Note.HELP, "`!= none` tests that a value is there, and `unwrap_or` gives a default");
  }

  private static Elements list(Value value, String user) {
    if (value instanceof Elements elements) {
      return elements;
    } else if (DataNumbers.isAbsent(value)) {
      return ListValue.EMPTY;
    }
    Failure failure = DataNumbers.wrongKind(user, "a list", value);
    throw value instanceof Mapping || value instanceof RecordValue
        ? failure.with(Note.HELP, "`keys`, `values` and `entries` give a record as a list")
        : failure;
  }

  private static Value strings(Elements members, String user) {
    List<Value> strings = new ArrayList<>();
    for (Value member : members.toList()) {
      Value string = string(Some.unwrap(member), user);
      if (string != null) {
        strings.add(string);
      }
    }
    return new ListValue(strings);
  }

  /** Joins two strings, unless both are cells. */
  private static Value add(Value left, Value right) {
    if (left instanceof StringValue a && right instanceof StringValue b) {
      if (!a.isCell() || !b.isCell()) {
        return new Some(Arithmetic.ADD.apply(a, b));
      } else if (Cells.isWord(a) || Cells.isWord(b)) {
        throw DataNumbers.wrongKind("+", "a number", Cells.isWord(a) ? a : b)
            .with(Note.HELP, "`+` adds two cells; to join them, write `fmt(\"{}{}\", a, b)`");
      }
    }
    return Some.isAbsent(left) || Some.isAbsent(right)
        ? Empty.NONE
        : compute(Arithmetic.ADD, left, right, "+");
  }

  private static @Nullable Value operand(Value data, String operator) {
    try {
      return DataNumbers.number(data, operator);
    } catch (Failure failure) {
      Value value = Some.unwrap(data);
      throw DataTimes.holds(value, Scalar.Kind.DATE_TIME)
              || DataTimes.holds(value, Scalar.Kind.INSTANT)
          ? DataNumbers.wrongKind(operator, "a number", value)
              .with(Note.HELP, TypeErrors.TIME_ARITHMETIC)
          : failure;
    }
  }

  private static Value compute(Arithmetic operator, Value left, Value right, String user) {
    Value a = operand(left, user);
    Value b = operand(right, user);
    return a == null || b == null ? Empty.NONE : new Some(DataNumbers.apply(operator, a, b));
  }
}
