package dev.hqlbook.rule;

import static dev.hqlbook.rule.SqlValues.isNull;
import static dev.hqlbook.rule.SqlValues.numeric;
import static dev.hqlbook.rule.SqlValues.string;
import static dev.hqlbook.rule.SqlValues.whole;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.text.NumberText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The functions of a rule's SQL. Their names ignore case. See {@code book/sink/sql.md}. */
final class SqlFunctions {
  private static final int ANY = Integer.MAX_VALUE;
  private static final Set<String> AGGREGATES =
      Set.of("avg", "collect", "count", "max", "median", "min", "stddev", "sum", "var");

  private final String name;
  private final List<Term> arguments;

  private SqlFunctions(String name, List<Term> arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  /** Refuses by its name a call that needs more than one record, whatever its arguments. */
  static void requireScalar(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (AGGREGATES.contains(lower)) {
      throw SqlTokens.unsupported("the aggregate " + name);
    } else if (lower.endsWith("window")) {
      throw SqlTokens.unsupported("the window " + name);
    }
  }

  static Term call(String name, List<Term> arguments) {
    return new SqlFunctions(name, arguments).term();
  }

  /** {@code cast(operand, type)}. */
  static Term cast(Term operand, String type) {
    SqlFunctions call = new SqlFunctions("cast", List.of(operand));
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "bigint" ->
          new Term.Whole(call.unary(v -> rounded(toNumber(v, type), 0, RoundingMode.DOWN)));
      case "float" -> call.unary(v -> SqlValues.number(SqlValues.real("cast", toNumber(v, type))));
      case "string" -> call.unary(v -> new StringValue(call.text(v)));
      case "boolean" -> call.unary(SqlFunctions::toBoolean);
      default ->
          throw SqlTokens.refusal(
              "cast takes the type bigint, float, string or boolean, not '" + type + "'");
    };
  }

  private Term term() {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "abs" -> unary(v -> exactly(Order.exact(numeric(name, v)).abs()));
      case "floor" -> unary(v -> rounded(numeric(name, v), 0, RoundingMode.FLOOR));
      case "ceil", "ceiling" -> unary(v -> rounded(numeric(name, v), 0, RoundingMode.CEILING));
      case "round" -> strict(1, 2, this::round);
      case "lower" -> unary(v -> new StringValue(string(name, v).toLowerCase(Locale.ROOT)));
      case "upper" -> unary(v -> new StringValue(string(name, v).toUpperCase(Locale.ROOT)));
      case "trim" -> unary(v -> new StringValue(string(name, v).strip()));
      case "length" -> new Term.Whole(taking(1, 1, record -> length(arguments.get(0).of(record))));
      case "substring" -> strict(2, 3, this::substring);
      case "concat" -> taking(1, ANY, this::concat);
      case "coalesce" -> taking(1, ANY, this::coalesce);
      case "isnull" -> taking(1, 1, record -> BoolValue.of(isNull(arguments.get(0).of(record))));
      default -> throw SqlTokens.refusal("there is no function " + name);
    };
  }

  private Term taking(int least, int most, Term term) {
    if (arguments.size() < least || arguments.size() > most) {
      String count = least + (most == least ? "" : most == ANY ? " or more" : " or " + most);
      String noun = most == 1 ? " argument" : " arguments";
      throw SqlTokens.refusal(name + " takes " + count + noun + ", not " + arguments.size());
    }
    return term;
  }

  /** A function that is null if any argument is. */
  private Term strict(int least, int most, Function<Value[], Value> body) {
    return taking(
        least,
        most,
        record -> {
          Value[] values = new Value[arguments.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = arguments.get(i).of(record);
            if (isNull(values[i])) {
              return Empty.NULL;
            }
          }
          return body.apply(values);
        });
  }

  private Term unary(UnaryOperator<Value> body) {
    return strict(1, 1, values -> body.apply(values[0]));
  }

  private Value round(Value[] values) {
    long digits = values.length > 1 ? whole(name, values[1]) : 0;
    int scale = (int) Math.max(-NumberText.MAX_SCALE, Math.min(NumberText.MAX_SCALE, digits));
    return rounded(numeric(name, values[0]), scale, RoundingMode.HALF_UP);
  }

  private Value length(Value value) {
    if (isNull(value)) {
      return new IntValue(0);
    } else if (value instanceof ListValue list) {
      return new IntValue(list.items().size());
    } else if (value instanceof DataRecord record) {
      return new IntValue(record.size());
    }
    String text = string(name, value);
    return new IntValue(text.codePointCount(0, text.length()));
  }

  /** From a start, counted from 0, up to an end that is left out. */
  private Value substring(Value[] values) {
    int[] text = string(name, values[0]).codePoints().toArray();
    long start = whole(name, values[1]);
    long end = values.length > 2 ? whole(name, values[2]) : Long.MAX_VALUE;
    if (start < 0 || end < start) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, name + " needs a start from 0, and an end that is not before it");
    }
    int from = (int) Math.min(start, text.length);
    return new StringValue(new String(text, from, (int) Math.min(end, text.length) - from));
  }

  private Value concat(DataRecord record) {
    StringBuilder joined = new StringBuilder();
    for (Term argument : arguments) {
      Value value = argument.of(record);
      joined.append(isNull(value) ? "" : text(value));
    }
    return new StringValue(joined.toString());
  }

  private Value coalesce(DataRecord record) {
    for (Term argument : arguments) {
      Value value = argument.of(record);
      if (!isNull(value)) {
        return value;
      }
    }
    return Empty.NULL;
  }

  private String text(Value value) {
    if (value instanceof ListValue || value instanceof DataRecord) {
      throw SqlValues.mismatch(name, "a string, a number or a boolean", value);
    }
    return Printer.bare(value);
  }

  private static Value rounded(Value number, int scale, RoundingMode mode) {
    return exactly(Order.exact(number).setScale(scale, mode).stripTrailingZeros());
  }

  private static Value exactly(BigDecimal number) {
    return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE
        ? new IntValue(number.longValue())
        : Arithmetic.decimal(number);
  }

  private static Value toNumber(Value value, String type) {
    if (!(value instanceof Scalar scalar)) {
      throw uncastable(value, type);
    }
    Value number =
        switch (scalar.scalarKind()) {
          case STRING -> Scalars.toDecimal((StringValue) scalar);
          case INT, DECIMAL, FLOAT -> scalar;
          case BOOL -> new IntValue(scalar == BoolValue.TRUE ? 1 : 0);
          case BYTES, DATE, DATE_TIME, INSTANT, DURATION -> null;
        };
    if (number == null) {
      throw uncastable(value, type);
    }
    return number;
  }

  private static Value toBoolean(Value value) {
    BoolValue spelt = value instanceof StringValue text ? Cells.toBool(text) : null;
    return spelt != null
        ? spelt
        : BoolValue.of(Order.exact(toNumber(value, "boolean")).signum() != 0);
  }

  private static Failure uncastable(Value value, String type) {
    return new Failure(
        Kind.SHAPE_MISMATCH, "cannot cast " + SqlValues.named(value) + " to " + type);
  }
}
