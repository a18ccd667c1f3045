package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.rolling.Properties;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads named properties by type. Each refusal names the property as its user spelt it. */
public final class PropertyReader extends Properties {
  private final DataRecord given;
  private final String prefix;
  private final UnaryOperator<String> spelling;
  private final Set<String> asked = new HashSet<>();

  private PropertyReader(DataRecord given, String prefix, UnaryOperator<String> spelling) {
    this.given = given;
    this.prefix = prefix;
    this.spelling = spelling;
  }

  /** Properties as a rule spells them: {@code rollingCount}. */
  public static PropertyReader camelCase(DataRecord given) {
    return new PropertyReader(given, "", name -> name);
  }

  /** Properties as HQL spells them: {@code rolling_count}. They are still asked for as above. */
  public static PropertyReader snakeCase(DataRecord given) {
    return new PropertyReader(
        given, "", name -> name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
  }

  @Override
  public boolean has(String name) {
    return value(name) != null;
  }

  public @Nullable Value value(String name) {
    String key = spelling.apply(name);
    asked.add(key);
    Value value = given.get(key);
    return value instanceof Empty ? null : value;
  }

  @Override
  public String text(String name) {
    Value value = value(name);
    if (value == null || value instanceof StringValue) {
      return value == null ? "" : Printer.bare(value);
    }
    throw wrong(name, "a string", value);
  }

  @Override
  public String required(String name) {
    String text = text(name);
    if (text.isBlank()) {
      throw refusal(name, has(name) ? "must not be empty" : "is required");
    }
    return text;
  }

  @Override
  public String choice(String name, List<String> choices) {
    String text = text(name);
    if (!text.isEmpty() && !choices.contains(text)) {
      int last = choices.size() - 1;
      String all = String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
      throw wrong(name, all, new StringValue(text));
    }
    return text;
  }

  @Override
  public boolean flag(String name, boolean otherwise) {
    Value value = value(name);
    if (value == null || value instanceof BoolValue) {
      return value == null ? otherwise : value == BoolValue.TRUE;
    }
    throw wrong(name, "true or false", value);
  }

  @Override
  public long count(String name, long otherwise) {
    Value value = value(name);
    if (value == null) {
      return otherwise;
    }
    try {
      if (Order.isNumber(value) && Order.exact(value).signum() >= 0) {
        return Order.exact(value).longValueExact();
      }
    } catch (ArithmeticException fractionOrHuge) {
      // Refused below, in the same words.
    }
    throw wrong(name, "a whole number, 0 or more", value);
  }

  @Override
  public List<String> names(String name) {
    Value value = value(name);
    List<String> names = new ArrayList<>();
    if (value != null && !(value instanceof ListValue)) {
      throw wrong(name, "a list of strings", value);
    }
    for (Value item : value instanceof ListValue list ? list.items() : List.<Value>of()) {
      if (!(item instanceof StringValue string)) {
        throw refusal(name, "must hold only strings, not " + Printer.brief(item));
      } else if (names.contains(string.value())) {
        throw refusal(name, "names '" + string.value() + "' twice");
      }
      names.add(string.value());
    }
    return names;
  }

  @Override
  public PropertyReader inside(String name) {
    Value value = value(name);
    if (value != null && !(value instanceof DataRecord)) {
      throw wrong(name, "a map", value);
    }
    DataRecord members = value instanceof DataRecord record ? record : DataRecord.EMPTY;
    return new PropertyReader(members, spelt(name) + ".", key -> key);
  }

  @Override
  public void refuseOthers() {
    for (String key : given.keys().names()) {
      if (!asked.contains(key)) {
        String hint = "";
        for (String known : asked) {
          if (known.equalsIgnoreCase(key.replace("_", ""))) {
            hint = "; did you mean '" + known + "'?";
          }
        }
        throw new Failure(Kind.INVALID_ARGUMENT, "unknown property '" + prefix + key + "'" + hint);
      }
    }
  }

  @Override
  public String spelt(String name) {
    return prefix + spelling.apply(name);
  }

  @Override
  public Failure refusal(String name, String complaint) {
    return new Failure(Kind.INVALID_ARGUMENT, spelt(name) + " " + complaint);
  }

  private Failure wrong(String name, String needed, Value found) {
    String shown =
        found instanceof StringValue string ? "'" + string.value() + "'" : Printer.brief(found);
    return refusal(name, "must be " + needed + ", not " + shown);
  }
}
