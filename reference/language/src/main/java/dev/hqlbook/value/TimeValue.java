package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.time.DurationText;
import dev.hqlbook.time.IsoText;
import dev.hqlbook.time.Years;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A date, a date-time, an instant or a duration. Two are equal, or have an order, only if they are
 * of one class. A constructor throws {@link java.time.DateTimeException} for a year outside 0000 to
 * 9999. See {@code book/library/time-values.md}.
 */
public sealed interface TimeValue extends Scalar {
  /** Whole seconds since 1970 began, or in the duration, floored. */
  long seconds();

  /** The nanoseconds after {@link #seconds}. */
  int nanos();

  /** Orders this and a value of the same class. */
  int compareWith(TimeValue other);

  /** The failure of a function or an operator whose result no time value holds. */
  static Failure outOfRange(String function) {
    return new Failure(
        dev.hqlbook.diagnostic.Kind.INVALID_ARGUMENT,
        "`" + function + "` leaves the representable range of time");
  }

  /** A day of the calendar. */
  record DateValue(LocalDate value) implements TimeValue {
    public DateValue {
      Years.require(Years.contain(value));
    }

    /** The value, or null if its year is out of range. */
    public static @Nullable DateValue inRange(LocalDate value) {
      return Years.contain(value) ? new DateValue(value) : null;
    }

    @Override
    public long seconds() {
      return value.toEpochDay() * 86_400;
    }

    @Override
    public int nanos() {
      return 0;
    }

    @Override
    public int compareWith(TimeValue other) {
      return value.compareTo(((DateValue) other).value);
    }

    @Override
    public Kind scalarKind() {
      return Kind.DATE;
    }

    @Override
    public String text() {
      return IsoText.of(value);
    }
  }

  /** A date and a time of day, with no zone. */
  record DateTimeValue(LocalDateTime value) implements TimeValue {
    public DateTimeValue {
      Years.require(Years.contain(value));
    }

    /** The value, or null if its year is out of range. */
    public static @Nullable DateTimeValue inRange(LocalDateTime value) {
      return Years.contain(value) ? new DateTimeValue(value) : null;
    }

    @Override
    public long seconds() {
      return value.toEpochSecond(ZoneOffset.UTC);
    }

    @Override
    public int nanos() {
      return value.get(ChronoField.NANO_OF_SECOND);
    }

    @Override
    public int compareWith(TimeValue other) {
      return value.compareTo(((DateTimeValue) other).value);
    }

    @Override
    public Kind scalarKind() {
      return Kind.DATE_TIME;
    }

    @Override
    public String text() {
      return IsoText.of(value);
    }
  }

  /** A moment, the same in every zone. */
  record InstantValue(Instant value) implements TimeValue {
    public InstantValue {
      Years.require(Years.contain(value));
    }

    /** The value, or null if its year is out of range. */
    public static @Nullable InstantValue inRange(Instant value) {
      return Years.contain(value) ? new InstantValue(value) : null;
    }

    @Override
    public long seconds() {
      return value.getEpochSecond();
    }

    @Override
    public int nanos() {
      return value.get(ChronoField.NANO_OF_SECOND);
    }

    @Override
    public int compareWith(TimeValue other) {
      return value.compareTo(((InstantValue) other).value);
    }

    @Override
    public Kind scalarKind() {
      return Kind.INSTANT;
    }

    @Override
    public String text() {
      return IsoText.of(value);
    }
  }

  /** A signed length of time. */
  record DurationValue(Duration value) implements TimeValue {

    @Override
    public long seconds() {
      return value.toSeconds();
    }

    @Override
    public int nanos() {
      return (int) value.get(ChronoUnit.NANOS);
    }

    @Override
    public int compareWith(TimeValue other) {
      return value.compareTo(((DurationValue) other).value);
    }

    @Override
    public Kind scalarKind() {
      return Kind.DURATION;
    }

    @Override
    public String text() {
      return DurationText.of(value);
    }
  }
}
