package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Times;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code import time} that parse and format. See {@code
 * book/library/time-patterns.md}.
 */
public final class TimeTexts {
  private TimeTexts() {}

  public static Family family() {
    Family family = new Family("Time: parsing and formatting");
    converter(family, "to_date", "Date", Scalar.Kind.DATE);
    converter(family, "to_datetime", "DateTime", Scalar.Kind.DATE_TIME);
    converter(family, "to_instant", "Instant", Scalar.Kind.INSTANT);
    converter(family, "to_duration", "Duration", Scalar.Kind.DURATION);
    parser(family, "date", "Date", Scalar.Kind.DATE, (by, text) -> Times.of(by.parseDate(text)));
    parser(
        family,
        "datetime",
        "DateTime",
        Scalar.Kind.DATE_TIME,
        (by, text) -> Times.of(by.parseDateTime(text)));
    parser(
        family,
        "instant",
        "Instant",
        Scalar.Kind.INSTANT,
        (by, text) -> Times.of(by.parseInstant(text)));
    family
        .function(
            "fmt(value: $, pattern: String): String",
            "The value as text, by a pattern such as `%d/%m/%Y`.",
            TimeTexts::format)
        .over("Date", "DateTime");
    family.function(
        "fmt(value: Instant, pattern: String, zone?: Zone): String",
        "The same, as the clocks of a zone show it; by default, in UTC.",
        new InRange(TimeTexts::formatInstant));
    return family;
  }

  private static void converter(Family family, String name, String type, Scalar.Kind kind) {
    family
        .function(
            name + "(text: $): Option<" + type + ">",
            "The " + type + " that a string spells in ISO 8601, or that a Data leaf is.",
            call -> Some.orNone(convert(call.value(0), kind)))
        .over("String", "Data");
  }

  private static void parser(
      Family family,
      String suffix,
      String type,
      Scalar.Kind kind,
      BiFunction<TimePattern, String, @Nullable Value> parse) {
    family
        .function(
            "parse_" + suffix + "(text: $, pattern?: String): Option<" + type + ">",
            "The "
                + type
                + " that a string spells by a pattern. With none, it is `to_"
                + suffix
                + "`.",
            call -> {
              TimePattern pattern = call.has(1) ? Lookups.pattern(call, 1) : null;
              return Some.orNone(
                  pattern != null && call.value(0) instanceof StringValue text
                      ? parse.apply(pattern, text.value())
                      : convert(call.value(0), kind));
            })
        .over("String", "Data");
  }

  private static @Nullable Value convert(Value leaf, Scalar.Kind kind) {
    if (leaf instanceof StringValue text) {
      return Times.readLoose(text, kind);
    }
    return leaf instanceof TimeValue time && time.scalarKind() == kind ? time : null;
  }

  private static Value format(Call call) {
    TimePattern pattern = Lookups.pattern(call, 1);
    return new StringValue(
        call.value(0) instanceof DateValue date
            ? pattern.format(date.value())
            : pattern.format(((DateTimeValue) call.value(0)).value()));
  }

  private static Value formatInstant(Call call) {
    String zone = call.has(2) ? Clocks.zoneName(call, 2) : "UTC";
    InstantValue instant = (InstantValue) call.value(0);
    return new StringValue(
        Lookups.pattern(call, 1).format(instant.value(), Lookups.zone(call, zone), zone));
  }
}
