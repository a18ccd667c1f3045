package dev.hqlbook.time;

import static dev.hqlbook.time.TimeScanner.NONE;

import dev.hqlbook.time.TimePattern.Item;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Parses one text by a pattern, in two steps. {@link #read} collects the parts, and {@link
 * #dateTime} or {@link #instant} checks that they agree and builds the result. See {@code
 * book/library/time-patterns.md}.
 */
final class PatternReader {
  // Indexes into `parts`.
  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int DAY_OF_YEAR = 3;
  private static final int WEEKDAY = 4;
  private static final int ISO_WEEK = 5;
  private static final int ISO_YEAR = 6;
  private static final int HOUR = 7;
  private static final int HALF = 8;
  private static final int MINUTE = 9;
  private static final int SECOND = 10;
  private static final int NANOS = 11;
  private static final int OFFSET = 12;

  private final TimeScanner scanner;
  private final int leastYearDigits;
  private final int[] parts = new int[OFFSET + 1];
  private @Nullable Instant unix;
  private @Nullable ZoneId zone;

  PatternReader(String text, int leastYearDigits) {
    this.scanner = new TimeScanner(text);
    this.leastYearDigits = leastYearDigits;
    Arrays.fill(parts, NONE);
  }

  boolean atEnd() {
    return scanner.atEnd();
  }

  /** Whether the text goes on in the shape of the pattern. Its numbers may still be no date. */
  boolean read(TimePattern pattern) {
    for (Item item : pattern.items) {
      Directive directive = item.directive();
      if (directive != null ? !read(directive, item.padded()) : !readLiteral(item.literal())) {
        return false;
      }
    }
    return true;
  }

  /** Reads a time of day after a date: a space or a T, {@code 9:30}, any seconds, any AM or PM. */
  boolean readTimeOfDay() {
    if (!(scanner.takeSpace() || scanner.take('T'))
        || !set(HOUR, scanner.number(1, 2))
        || !set(MINUTE, scanner.twoDigitsAfter(':'))) {
      return false;
    }
    if (scanner.take(':')
        && !(set(SECOND, scanner.number(2, 2))
            && (!scanner.take('.') || set(NANOS, scanner.fraction(9))))) {
      return false;
    }
    scanner.takeSpace();
    return scanner.atEnd() || (parts[HOUR] <= 12 && read(Directive.HALF, true));
  }

  private boolean readLiteral(char literal) {
    if (TimeScanner.isSpace(literal)) {
      scanner.takeSpace();
      return true;
    }
    return scanner.take(literal);
  }

  private boolean read(Directive directive, boolean padded) {
    return switch (directive) {
      case YEAR -> set(YEAR, scanner.number(leastYearDigits, 4));
      case SHORT_YEAR -> readShortYear();
      case MONTH -> set(MONTH, scanner.number(1, 2));
      case SHORT_MONTH_NAME, MONTH_NAME -> readName(MONTH, TimePattern.MONTHS);
      case DAY -> set(DAY, scanner.number(1, 2));
      case SPACED_DAY -> readLiteral(' ') && set(DAY, scanner.number(1, 2));
      case DAY_OF_YEAR -> set(DAY_OF_YEAR, scanner.number(1, 3));
      case WEEKDAY -> set(WEEKDAY, scanner.number(1, 1));
      case SHORT_WEEKDAY_NAME, WEEKDAY_NAME -> readName(WEEKDAY, TimePattern.WEEKDAYS);
      case ISO_WEEK -> set(ISO_WEEK, scanner.number(1, 2));
      case ISO_YEAR -> set(ISO_YEAR, scanner.number(leastYearDigits, 4));
      case HOUR -> set(HOUR, scanner.number(1, 2));
      case HOUR_OF_HALF -> set(HOUR, scanner.number(1, 2)) && parts[HOUR] >= 1 && parts[HOUR] <= 12;
      case HALF -> set(HALF, scanner.name(TimePattern.HALVES));
      case MINUTE -> set(MINUTE, scanner.number(1, 2));
      case SECOND -> set(SECOND, scanner.number(1, 2));
      case NANOS, MICROS, MILLIS -> readFraction(directive, padded);
      case UNIX_SECONDS -> readUnixSeconds();
      case OFFSET, COLON_OFFSET -> set(OFFSET, scanner.offset(true, false));
      case ZONE -> readZone();
    };
  }

  private boolean readShortYear() {
    int year = scanner.number(1, 2);
    return year != NONE && set(YEAR, year + (year < 69 ? 2000 : 1900));
  }

  private boolean readName(int part, String[] names) {
    int index = scanner.name(names);
    return index != NONE && set(part, index + 1);
  }

  /** Without its padding a fraction is a count, so that it reads as it was written. */
  private boolean readFraction(Directive directive, boolean padded) {
    if (padded) {
      return set(NANOS, scanner.fraction(directive.width));
    }
    int count = scanner.number(1, directive.width);
    return count != NONE && set(NANOS, count * directive.nanosPerDigit());
  }

  private boolean readUnixSeconds() {
    int sign = scanner.take('-') ? -1 : 1;
    String digits = scanner.digits();
    boolean fits = !digits.isEmpty() && digits.length() < 17;
    unix = fits ? Instant.ofEpochSecond(sign * Long.parseLong(digits)) : null;
    return unix != null && Years.contain(unix);
  }

  private boolean readZone() {
    if (!Character.isLetter(scanner.peek())) {
      return read(Directive.OFFSET, true);
    }
    String name = scanner.zoneName();
    zone = name.equals("Z") ? ZoneOffset.UTC : Zones.named(name);
    return zone != null;
  }

  /** Keeps a part. It is false if the part was not there, or differs from an earlier one. */
  private boolean set(int part, int value) {
    boolean agrees = value != NONE && agrees(part, value);
    parts[part] = value;
    return agrees;
  }

  private boolean agrees(int part, int value) {
    return parts[part] == NONE || parts[part] == value;
  }

  private int partOr(int part, int missing) {
    return parts[part] == NONE ? missing : parts[part];
  }

  /** The date and time that the parts give, or null if they give none. */
  @Nullable LocalDateTime dateTime() {
    if (unix != null) {
      return LocalDateTime.ofEpochSecond(unix.getEpochSecond(), partOr(NANOS, 0), ZoneOffset.UTC);
    }
    int hour = partOr(HOUR, 0);
    hour = parts[HALF] == NONE || hour > 23 ? hour : hour % 12 + 12 * parts[HALF];
    LocalTime time =
        Parts.writtenTime(hour, partOr(MINUTE, 0), partOr(SECOND, 0), partOr(NANOS, 0));
    LocalDate date = date();
    return time == null || date == null || !agreesWith(date) ? null : LocalDateTime.of(date, time);
  }

  /** The instant that the parts give; null if they give no time, or have no offset or zone. */
  @Nullable Instant instant() {
    LocalDateTime time = dateTime();
    if (time == null) {
      return null;
    } else if (unix != null || parts[OFFSET] != NONE) {
      return IsoText.instant(time, unix != null ? 0 : parts[OFFSET]);
    }
    return zone == null ? null : time.atZone(zone).toInstant();
  }

  /** A date by the most exact parts that were read. A count that runs over then disagrees. */
  private @Nullable LocalDate date() {
    if (parts[ISO_YEAR] != NONE && parts[ISO_WEEK] != NONE && parts[WEEKDAY] != NONE) {
      // The fourth of January is always in week 1.
      LocalDate fourth = LocalDate.of(parts[ISO_YEAR], 1, 4);
      return fourth.plusDays(
          7L * (parts[ISO_WEEK] - 1) + parts[WEEKDAY] - fourth.getDayOfWeek().getValue());
    } else if (parts[YEAR] != NONE && parts[DAY_OF_YEAR] != NONE) {
      return LocalDate.of(parts[YEAR], 1, 1).plusDays(parts[DAY_OF_YEAR] - 1L);
    }
    return Parts.date(parts[YEAR], partOr(MONTH, 1), partOr(DAY, 1));
  }

  private boolean agreesWith(LocalDate date) {
    return Years.contain(date)
        && agrees(YEAR, date.getYear())
        && agrees(MONTH, date.getMonthValue())
        && agrees(DAY, date.getDayOfMonth())
        && (parts[DAY_OF_YEAR] == NONE || parts[DAY_OF_YEAR] == date.getDayOfYear())
        && (parts[WEEKDAY] == NONE || parts[WEEKDAY] == date.getDayOfWeek().getValue())
        && (parts[ISO_YEAR] == NONE || parts[ISO_YEAR] == date.get(IsoFields.WEEK_BASED_YEAR))
        && (parts[ISO_WEEK] == NONE
            || parts[ISO_WEEK] == date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
  }
}
