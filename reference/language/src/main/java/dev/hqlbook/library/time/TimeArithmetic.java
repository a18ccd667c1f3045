package dev.hqlbook.library.time;

import static dev.hqlbook.library.time.TimeParts.dateOf;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.time.Parts;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * The functions of {@code import time} that move a time, measure between two, or round one down.
 * See {@code book/library/time.md}.
 */
public final class TimeArithmetic {
  private static final String[] CALENDAR = {"Date", "DateTime"};
  private static final String[] CLOCK = {"DateTime", "Instant"};

  private TimeArithmetic() {}

  public static Family family() {
    Family family = new Family("Time: arithmetic");
    declareDurations(family);
    declareCalendar(family);
    declareRounding(family);
    return family;
  }

  private static void declareDurations(Family family) {
    family
        .function(
            "plus(value: $, by: Duration): $",
            "The time so much later. A DateTime ignores clock changes.",
            new InRange(call -> plus(call.value(0), duration(call, 1))))
        .over(CLOCK);
    family
        .function(
            "minus(value: $, by: Duration): $",
            "The time so much earlier.",
            new InRange(call -> plus(call.value(0), duration(call, 1).negated())))
        .over(CLOCK);
    family
        .function(
            "since(value: $, earlier: $): Duration",
            "The time from `earlier`; negative if that is later.",
            call -> since((TimeValue) call.value(0), (TimeValue) call.value(1)))
        .over(CLOCK);
    family.function(
        "negate(duration: Duration): Duration",
        "The duration with the other sign.",
        new InRange(call -> new DurationValue(duration(call, 0).negated())));
    family.function(
        "times(duration: Duration, n: Int): Duration",
        "The duration multiplied by `n`.",
        new InRange(call -> new DurationValue(duration(call, 0).multipliedBy(call.integer(1)))));
  }

  private static void declareCalendar(Family family) {
    String clamps = " A day past the end of the month becomes its last.";
    adder(family, "add_days", "So many days later.", ChronoUnit.DAYS);
    adder(family, "add_months", "So many months later." + clamps, ChronoUnit.MONTHS);
    adder(family, "add_years", "So many years later." + clamps, ChronoUnit.YEARS);
    family.function(
        "days_since(date: Date, earlier: Date): Int",
        "The days from `earlier`; negative if that is later.",
        call -> new IntValue(dateOf(call.value(1)).until(dateOf(call.value(0)), ChronoUnit.DAYS)));
    family.function(
        "dates(start: Date, end: Date): List<Date>",
        "Each date from `start` up to `end`, which is left out.",
        call -> dates(dateOf(call.value(0)), dateOf(call.value(1))));
  }

  private static void declareRounding(Family family) {
    family.type(TypeDef.builtIn("TimeUnit").def());
    for (Unit unit : Unit.values()) {
      family.constant(unit.show() + ": TimeUnit", "A unit for `truncate`.", unit);
    }
    family
        .function(
            "truncate(value: $, unit: TimeUnit): $",
            "The start of the unit that holds it. A week starts on Monday.",
            new InRange(TimeArithmetic::truncate))
        .over(CALENDAR);
    family.function(
        "truncate(value: Instant, unit: TimeUnit, zone?: Zone): Instant",
        "The same, by the clocks of a zone; by default, in UTC.",
        new InRange(TimeArithmetic::truncateInstant));
    family
        .function(
            "bucket(value: $, width: Duration): $",
            "The time, floored to a multiple of `width` since 1970 began.",
            new InRange(TimeArithmetic::bucket))
        .over(CLOCK);
  }

  private static Duration duration(Call call, int parameter) {
    return ((DurationValue) call.value(parameter)).value();
  }

  private static Value plus(Value time, Duration by) {
    return time instanceof InstantValue instant
        ? new InstantValue(instant.value().plus(by))
        : new DateTimeValue(((DateTimeValue) time).value().plus(by));
  }

  private static Value since(TimeValue time, TimeValue earlier) {
    return new DurationValue(
        Duration.ofSeconds(
            time.seconds() - earlier.seconds(), (long) time.nanos() - earlier.nanos()));
  }

  private static void adder(Family family, String name, String text, ChronoUnit unit) {
    family
        .function(
            name + "(value: $, n: Int): $",
            text,
            new InRange(
                call ->
                    call.value(0) instanceof DateTimeValue time
                        ? new DateTimeValue(time.value().plus(call.integer(1), unit))
                        : new DateValue(dateOf(call.value(0)).plus(call.integer(1), unit))))
        .over(CALENDAR);
  }

  private static Value dates(LocalDate start, LocalDate end) {
    Guard.requireElements(Math.max(0, start.until(end, ChronoUnit.DAYS)));
    List<Value> dates = new ArrayList<>();
    for (LocalDate date = start; date.isBefore(end); date = date.plusDays(1)) {
      Guard.poll();
      dates.add(new DateValue(date));
    }
    return new ListValue(dates);
  }

  private static Value truncate(Call call) {
    Unit unit = (Unit) call.value(1);
    return call.value(0) instanceof DateTimeValue time
        ? new DateTimeValue(unit.start(time.value()))
        : new DateValue(unit.start(dateOf(call.value(0)).atStartOfDay()).toLocalDate());
  }

  private static Value truncateInstant(Call call) {
    ZoneId zone = call.has(2) ? Clocks.zone(call, 2) : ZoneOffset.UTC;
    Unit unit = (Unit) call.value(1);
    var reading = ((InstantValue) call.value(0)).value().atZone(zone);
    LocalDateTime start = unit.start(reading.toLocalDateTime());
    // Below a day the offset is kept, so the two passes of a repeated hour stay apart.
    var zoned = unit.compareTo(Unit.DAY) < 0 ? reading.with(start) : start.atZone(zone);
    return new InstantValue(zoned.toInstant());
  }

  private static Value bucket(Call call) {
    TimeValue time = (TimeValue) call.value(0);
    DurationValue width = (DurationValue) call.value(1);
    if (width.value().isNegative() || width.value().isZero()) {
      throw call.failure(Kind.INVALID_ARGUMENT, "a bucket's width is above zero");
    }
    return plus(time, remainder(time, width).negated());
  }

  /** How far the time is past a multiple of the width. Whole seconds need no BigInteger. */
  private static Duration remainder(TimeValue time, TimeValue width) {
    if (width.nanos() == 0) {
      return Duration.ofSeconds(Math.floorMod(time.seconds(), width.seconds()), time.nanos());
    }
    BigInteger nanos = Parts.nanos(time.seconds(), time.nanos());
    return Parts.duration(nanos.mod(Parts.nanos(width.seconds(), width.nanos())));
  }
}
