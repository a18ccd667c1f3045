package dev.hqlbook.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads and prints dates, date-times and instants in ISO 8601. A reader gives null for other text.
 * See {@code book/library/time-values.md}.
 */
public enum IsoText {
  /** What a constructor reads. */
  EXACT,
  /** Also a space for the {@code T}, no seconds, and an offset with no colon or no minutes. */
  LOOSE;

  public static @Nullable LocalDate date(String text) {
    TimeScanner scanner = new TimeScanner(text);
    LocalDate date = date(scanner);
    return scanner.atEnd() ? date : null;
  }

  public @Nullable LocalDateTime dateTime(String text) {
    TimeScanner scanner = new TimeScanner(text);
    LocalDateTime time = dateTime(scanner, false);
    return scanner.atEnd() ? time : null;
  }

  /** The offset may carry the instant past the range of {@link Years}. */
  public @Nullable Instant instant(String text) {
    TimeScanner scanner = new TimeScanner(text);
    LocalDateTime time = dateTime(scanner, true);
    int offset = scanner.offset(this == LOOSE, this == LOOSE);
    return time == null || offset == TimeScanner.NONE || !scanner.atEnd()
        ? null
        : instant(time, offset);
  }

  /** RFC 3339 allows offsets up to 23:59, which a ZoneOffset does not. */
  static Instant instant(LocalDateTime time, int offsetSeconds) {
    return time.toInstant(ZoneOffset.UTC).minusSeconds(offsetSeconds);
  }

  private static @Nullable LocalDate date(TimeScanner scanner) {
    return Parts.date(
        scanner.number(4, 4), scanner.twoDigitsAfter('-'), scanner.twoDigitsAfter('-'));
  }

  private @Nullable LocalDateTime dateTime(TimeScanner scanner, boolean anyCase) {
    LocalDate date = date(scanner);
    boolean separated =
        scanner.take('T') || (anyCase && scanner.take('t')) || (this == LOOSE && scanner.take(' '));
    if (date == null || !separated) {
      return null;
    }
    int hour = scanner.number(2, 2);
    int minute = scanner.twoDigitsAfter(':');
    boolean hasSeconds = this == EXACT || scanner.peek() == ':';
    int second = hasSeconds ? scanner.twoDigitsAfter(':') : 0;
    int nanos = hasSeconds && scanner.take('.') ? scanner.fraction(9) : 0;
    LocalTime time = Parts.writtenTime(hour, minute, second, nanos);
    return time == null ? null : LocalDateTime.of(date, time);
  }

  public static String of(LocalDate date) {
    return date.toString();
  }

  public static String of(LocalDateTime time) {
    return printed(time).toString();
  }

  public static String of(Instant instant) {
    LocalDateTime inUtc =
        LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
    return printed(inUtc).append('Z').toString();
  }

  private static StringBuilder printed(LocalDateTime time) {
    StringBuilder text = new StringBuilder(32);
    putPadded(text, time.getYear(), 4);
    putPadded(text.append('-'), time.getMonthValue(), 2);
    putPadded(text.append('-'), time.getDayOfMonth(), 2);
    putTime(text.append('T'), time.toLocalTime());
    return text;
  }

  /** Appends a time of day with its seconds, and its fraction if it has one. */
  static void putTime(StringBuilder text, LocalTime time) {
    putPadded(text, time.getHour(), 2);
    putPadded(text.append(':'), time.getMinute(), 2);
    putPadded(text.append(':'), time.getSecond(), 2);
    putFraction(text, time.getNano());
  }

  /** Appends a point and the digits without trailing zeros, or nothing for no nanoseconds. */
  static void putFraction(StringBuilder text, int nanos) {
    if (nanos > 0) {
      putPadded(text.append('.'), nanos, 9);
      while (text.charAt(text.length() - 1) == '0') {
        text.setLength(text.length() - 1);
      }
    }
  }

  /** Appends a number that is not negative, with zeros before it up to the width. */
  static void putPadded(StringBuilder text, int number, int width) {
    for (int digits = 1, bound = 10; digits < width; digits++, bound *= 10) {
      if (number < bound) {
        text.append('0');
      }
    }
    text.append(number);
  }
}
