package dev.hqlbook.library.time;

import dev.hqlbook.value.Opaque;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The units that {@code truncate} takes. See {@code book/library/time.md}. */
enum Unit implements Opaque {
  NANOSECOND,
  MICROSECOND,
  MILLISECOND,
  SECOND,
  MINUTE,
  HOUR,
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The start of the unit that holds the time. */
  LocalDateTime start(LocalDateTime time) {
    return switch (this) {
      case NANOSECOND -> time;
      case MICROSECOND -> time.truncatedTo(ChronoUnit.MICROS);
      case MILLISECOND -> time.truncatedTo(ChronoUnit.MILLIS);
      case SECOND -> time.truncatedTo(ChronoUnit.SECONDS);
      case MINUTE -> time.truncatedTo(ChronoUnit.MINUTES);
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
      case DAY -> time.truncatedTo(ChronoUnit.DAYS);
      case WEEK -> DAY.start(time).with(DayOfWeek.MONDAY);
      case MONTH -> DAY.start(time).withDayOfMonth(1);
      case QUARTER -> MONTH.start(time).with(time.getMonth().firstMonthOfQuarter());
      case YEAR -> DAY.start(time).withDayOfYear(1);
    };
  }

  @Override
  public String show() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }
}
