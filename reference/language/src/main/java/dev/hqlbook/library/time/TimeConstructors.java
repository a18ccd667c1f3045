package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.time.DurationText;
import dev.hqlbook.time.IsoText;
import dev.hqlbook.time.Parts;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds the four time values from text or from parts. These need no import. See {@code
 * book/library/time-values.md}.
 */
public final class TimeConstructors {
  /** The nanoseconds in each parameter of {@code Duration}, in their order. */
  private static final long[] NANOS = {
    86_400_000_000_000L, 3_600_000_000_000L, 60_000_000_000L, 1_000_000_000, 1_000_000, 1
  };

  private TimeConstructors() {}

  public static Family family() {
    Family family = new Family("Time values");
    family.function(
        "Date(text: String): Date",
        "The date that `YYYY-MM-DD` spells.",
        reading(IsoText::date, DateValue::new, "a Date: write an ISO 8601 date", "2026-10-24"));
    family.function(
        "Date(*, year: Int, month: Int, day: Int): Date",
        "The date with these parts.",
        TimeConstructors::date);
    family.function(
        "DateTime(text: String): DateTime",
        "The date and time that `YYYY-MM-DDTHH:MM:SS` spells, with any fraction.",
        reading(
            IsoText.EXACT::dateTime,
            DateTimeValue::new,
            "a DateTime: write an ISO 8601 date-time with no offset",
            "2026-10-24T09:30:00"));
    family.function(
        "DateTime(date: Date, *, hour: Int = 0, minute: Int = 0, second: Int = 0,"
            + " nanosecond: Int = 0): DateTime",
        "The date at this time of day.",
        TimeConstructors::dateTime);
    family.function(
        "Instant(text: String): Instant",
        "The instant that a date-time with `Z` or an offset spells, as in RFC 3339.",
        reading(
            IsoText.EXACT::instant,
            InstantValue::new,
            "an Instant: write an RFC 3339 instant with an offset",
            "2026-10-24T07:30:00Z"));
    family
        .function(
            "Instant(*, unix_seconds: $): Instant",
            "The instant so many seconds after 1970 began in UTC.",
            new InRange(TimeConstructors::ofUnixSeconds))
        .over("Int", "Decimal");
    family.function(
        "Instant(*, unix_millis: Int): Instant",
        "The same, in milliseconds.",
        new InRange(call -> new InstantValue(Instant.ofEpochMilli(call.integer(0)))));
    family.function(
        "Duration(text: String): Duration",
        "The duration that ISO 8601 text such as `PT1H30M` spells. A day is 24 hours.",
        reading(
            DurationText::parse,
            DurationValue::new,
            "a Duration: write an ISO 8601 duration without years or months",
            "PT1H30M"));
    family.function(
        "Duration(*, days: Int = 0, hours: Int = 0, minutes: Int = 0, seconds: Int = 0,"
            + " millis: Int = 0, nanos: Int = 0): Duration",
        "The sum of these parts, each of any sign.",
        new InRange(TimeConstructors::duration));
    return family;
  }

  private static <T> Builtin.Plain reading(
      Function<String, @Nullable T> parse, Function<T, Value> wrap, String advice, String example) {
    return new InRange(
        call -> {
          T read = parse.apply(call.string(0));
          if (read == null) {
            String text = Printer.cut(Printer.quoted(call.string(0)));
            throw call.failure(
                Kind.INVALID_ARGUMENT, text + " is not " + advice + " such as \"" + example + "\"");
          }
          return wrap.apply(read);
        });
  }

  private static Value date(Call call) {
    LocalDate date = Parts.date(call.integer(0), call.integer(1), call.integer(2));
    if (date == null) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "year "
              + call.integer(0)
              + ", month "
              + call.integer(1)
              + ", day "
              + call.integer(2)
              + " is not a date");
    }
    return new DateValue(date);
  }

  private static Value dateTime(Call call) {
    LocalTime time = Parts.time(call.integer(1), call.integer(2), call.integer(3), call.integer(4));
    if (time == null) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          String.format(
              Locale.ROOT,
              "%02d:%02d:%02d and %d nanoseconds is not a time of day",
              call.integer(1),
              call.integer(2),
              call.integer(3),
              call.integer(4)));
    }
    return new DateTimeValue(((DateValue) call.value(0)).value().atTime(time));
  }

  private static Value ofUnixSeconds(Call call) {
    if (call.value(0) instanceof IntValue seconds) {
      return new InstantValue(Instant.ofEpochSecond(seconds.value()));
    }
    BigDecimal floored = Arithmetic.operand(call.value(0)).setScale(9, RoundingMode.FLOOR);
    return new InstantValue(Instant.EPOCH.plus(Parts.duration(floored.unscaledValue())));
  }

  private static Value duration(Call call) {
    BigInteger total = BigInteger.ZERO;
    for (int part = 0; part < NANOS.length; part++) {
      if (call.integer(part) != 0) {
        total =
            total.add(
                BigInteger.valueOf(call.integer(part)).multiply(BigInteger.valueOf(NANOS[part])));
      }
    }
    return new DurationValue(Parts.duration(total));
  }
}
