package dev.hqlbook.library.text;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Built-ins that convert values to text, and text or Data to typed values. See {@code
 * book/language/strings.md}.
 */
public final class Conversions {
  private Conversions() {}

  /** Gives null for a value that it cannot read. */
  private interface Reading {
    @Nullable Value of(Value leaf);
  }

  public static Family family() {
    Family family = new Family("Conversions");
    family.function(
        "str(value: Any): String",
        "The printed form of any value. A string stays as it is, with no quotes.",
        call -> new StringValue(Printer.bare(call.value(0))));
    family.function(
        "fmt(template: String, values: ...Any): String",
        "The template with each `{}` replaced by `str` of the next value. `{{` and `}}` are"
            + " braces.",
        Conversions::format);
    reading(
        family,
        "to_int(value: $): Option<Int>",
        "The Int that a string spells, between any whitespace, or that a Data leaf is.",
        Conversions::toInt);
    reading(
        family,
        "to_float(value: $): Option<Float>",
        "The Float nearest to the number that a string spells, or that a Data leaf is.",
        Conversions::toFloat);
    reading(
        family,
        "to_decimal(value: $): Option<Decimal>",
        "The number that a string spells, or that a Data leaf is, as a Decimal.",
        Conversions::toDecimal);
    reading(
        family,
        "to_bool(value: $): Option<Bool>",
        "The Bool that a string spells as `true` or `false` in any letter case, or that a Data"
            + " leaf is.",
        Conversions::toBool);
    family
        .function(
            "to_text(bytes: Bytes): Option<String>",
            "The string that the octets are in UTF-8, or `none` if they are not valid UTF-8.",
            call -> Some.orNone(((BytesValue) call.value(0)).asUtf8()))
        .is(Builtin.Trait.UNLISTED);
    family.function(
        "to_text(value: Data): Option<String>",
        "The string that a Data leaf is, or `none` for any other Data.",
        call -> call.value(0) instanceof StringValue text ? new Some(text.asText()) : Empty.NONE);
    family.function(
        "ord(text: String): Option<Int>",
        "The code point of the first character, if there is one.",
        call ->
            call.string(0).isEmpty()
                ? Empty.NONE
                : new Some(new IntValue(call.string(0).codePointAt(0))));
    family.function(
        "chr(code: Int): Option<String>",
        "The character with this code point, if there is one.",
        call -> character(call.integer(0)));
    return family;
  }

  private static void reading(Family family, String signature, String text, Reading reading) {
    family
        .function(signature, text, call -> Some.orNone(reading.of(call.value(0))))
        .over("String", "Data");
  }

  private static @Nullable Value toInt(Value leaf) {
    if (leaf instanceof StringValue text) {
      return Scalars.toInt(text);
    }
    return leaf instanceof IntValue ? leaf : null;
  }

  private static @Nullable Value toFloat(Value leaf) {
    if (leaf instanceof StringValue text) {
      return Scalars.toFloat(text);
    }
    double near = Order.isNumber(leaf) ? Order.exact(leaf).doubleValue() : Double.NaN;
    return Double.isFinite(near) ? new FloatValue(near) : null;
  }

  private static @Nullable Value toDecimal(Value leaf) {
    if (leaf instanceof StringValue text) {
      return Scalars.toDecimal(text);
    }
    if (leaf instanceof DecimalValue) {
      return leaf;
    }
    return Order.isNumber(leaf)
        ? DecimalValue.inRange(Order.exact(leaf).stripTrailingZeros())
        : null;
  }

  private static @Nullable Value toBool(Value leaf) {
    if (leaf instanceof StringValue text) {
      return Cells.toBool(text);
    }
    return leaf instanceof BoolValue ? leaf : null;
  }

  private static Value character(long code) {
    boolean surrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
    return code < 0 || code > Character.MAX_CODE_POINT || surrogate
        ? Empty.NONE
        : new Some(new StringValue(Character.toString((int) code)));
  }

  private static Value format(Call call) {
    String template = call.string(0);
    List<Value> values = call.elements(1).toList();
    StringBuilder text = new StringBuilder();
    int holes = 0;
    int at = 0;
    while (at < template.length()) {
      if (template.startsWith("{}", at)) {
        String shown = holes < values.size() ? Printer.bare(values.get(holes)) : "";
        Guard.requireCharacters((long) text.length() + shown.length() + template.length() - at - 2);
        text.append(shown);
        holes++;
        at += 2;
      } else {
        text.append(template.charAt(at));
        at += template.startsWith("{{", at) || template.startsWith("}}", at) ? 2 : 1;
      }
    }
    if (holes != values.size()) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "the template has "
              + counted(holes, "placeholder")
              + ", and is given "
              + counted(values.size(), "value"));
    }
    return new StringValue(text.toString());
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
