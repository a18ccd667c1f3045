package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Family;
import dev.hqlbook.time.Parts;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;

/** The functions of {@code import time} that read one part. See {@code book/library/time.md}. */
public final class TimeParts {
  private TimeParts() {}

  public static Family family() {
    Family family = new Family("Time: parts");
    ofDate(family, "year", "The year.", ChronoField.YEAR);
    ofDate(family, "month", "The month, from 1 to 12.", ChronoField.MONTH_OF_YEAR);
    ofDate(family, "day", "The day of the month, from 1.", ChronoField.DAY_OF_MONTH);
    ofDate(family, "day_of_year", "The day of the year, from 1.", ChronoField.DAY_OF_YEAR);
    ofDate(family, "weekday", "Monday is 1, and Sunday 7.", ChronoField.DAY_OF_WEEK);
    ofDate(
        family, "iso_week", "The ISO 8601 week, from 1 to 53.", IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    ofDate(family, "iso_year", "The year that the ISO week belongs to.", IsoFields.WEEK_BASED_YEAR);
    ofTime(family, "hour", "The hour, from 0 to 23.", ChronoField.HOUR_OF_DAY);
    ofTime(family, "minute", "The minute of the hour.", ChronoField.MINUTE_OF_HOUR);
    ofTime(family, "second", "The second of the minute.", ChronoField.SECOND_OF_MINUTE);
    ofTime(family, "nanosecond", "The nanosecond of the second.", ChronoField.NANO_OF_SECOND);
    family.function(
        "date(value: DateTime): Date",
        "The date, without the time of day.",
        call -> new DateValue(dateOf(call.value(0))));
    family.function(
        "unix_seconds(instant: Instant): Int",
        "The seconds since 1970 began in UTC, floored.",
        call -> new IntValue(((InstantValue) call.value(0)).seconds()));
    family.function(
        "unix_millis(instant: Instant): Int",
        "The milliseconds since 1970 began in UTC, floored.",
        call -> new IntValue(((InstantValue) call.value(0)).value().toEpochMilli()));
    family.function(
        "total_seconds(duration: Duration): Decimal",
        "The exact length in seconds.",
        call -> totalSeconds((DurationValue) call.value(0)));
    family.function(
        "total_millis(duration: Duration): Int",
        "The length in milliseconds, cut toward zero.",
        new InRange(call -> new IntValue(((DurationValue) call.value(0)).value().toMillis())));
    return family;
  }

  /** The date of a Date or a DateTime. */
  static LocalDate dateOf(Value value) {
    return value instanceof DateValue date
        ? date.value()
        : ((DateTimeValue) value).value().toLocalDate();
  }

  private static void ofDate(Family family, String name, String text, TemporalField field) {
    family
        .function(
            name + "(value: $): Int",
            text,
            call -> new IntValue(dateOf(call.value(0)).getLong(field)))
        .over("Date", "DateTime");
  }

  private static void ofTime(Family family, String name, String text, TemporalField field) {
    family.function(
        name + "(value: DateTime): Int",
        text,
        call -> new IntValue(((DateTimeValue) call.value(0)).value().getLong(field)));
  }

  private static Value totalSeconds(TimeValue duration) {
    BigDecimal exact = new BigDecimal(Parts.nanos(duration.seconds(), duration.nanos()), 9);
    return Arithmetic.decimal(exact.stripTrailingZeros());
  }
}
