package dev.hqlbook.time;

import dev.hqlbook.time.TimePattern.Item;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;

/** Writes one time by a pattern. See {@code book/library/time-patterns.md}. */
final class PatternWriter {
  private final LocalDateTime time;
  private final ZoneOffset offset;
  private final String zoneName;
  private final StringBuilder text = new StringBuilder(32);

  PatternWriter(LocalDateTime time, ZoneOffset offset, String zoneName) {
    this.time = time;
    this.offset = offset;
    this.zoneName = zoneName;
  }

  String write(TimePattern pattern) {
    for (Item item : pattern.items) {
      Directive directive = item.directive();
      if (directive == null) {
        text.append(item.literal());
      } else {
        put(directive, item.padded() ? directive.width : 1);
      }
    }
    return text.toString();
  }

  private StringBuilder put(Directive directive, int width) {
    return switch (directive) {
      case YEAR -> number(time.getYear(), width);
      case SHORT_YEAR -> number(time.getYear() % 100, width);
      case MONTH -> number(time.getMonthValue(), width);
      case SHORT_MONTH_NAME -> text.append(monthName(), 0, 3);
      case MONTH_NAME -> text.append(monthName());
      case DAY -> number(time.getDayOfMonth(), width);
      case SPACED_DAY ->
          text.append(width > 1 && time.getDayOfMonth() < 10 ? " " : "")
              .append(time.getDayOfMonth());
      case DAY_OF_YEAR -> number(time.getDayOfYear(), width);
      case WEEKDAY -> number(time.getDayOfWeek().getValue(), width);
      case SHORT_WEEKDAY_NAME -> text.append(weekdayName(), 0, 3);
      case WEEKDAY_NAME -> text.append(weekdayName());
      case ISO_WEEK -> number(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), width);
      case ISO_YEAR -> number(time.get(IsoFields.WEEK_BASED_YEAR), width);
      case HOUR -> number(time.getHour(), width);
      case HOUR_OF_HALF -> number((time.getHour() + 11) % 12 + 1, width);
      case HALF -> text.append(TimePattern.HALVES[time.getHour() / 12]);
      case MINUTE -> number(time.getMinute(), width);
      case SECOND -> number(time.getSecond(), width);
      case NANOS, MICROS, MILLIS -> number(time.getNano() / directive.nanosPerDigit(), width);
      case UNIX_SECONDS -> text.append(time.toEpochSecond(offset));
      case OFFSET -> offset("");
      case COLON_OFFSET -> offset(":");
      case ZONE -> Character.isLetter(zoneName.charAt(0)) ? text.append(zoneName) : offset("");
    };
  }

  private String monthName() {
    return TimePattern.MONTHS[time.getMonthValue() - 1];
  }

  private String weekdayName() {
    return TimePattern.WEEKDAYS[time.getDayOfWeek().getValue() - 1];
  }

  /** Only an ISO year can be negative: the year 0000 begins in the last week of the one before. */
  private StringBuilder number(int number, int width) {
    IsoText.putPadded(number < 0 ? text.append('-') : text, Math.abs(number), width);
    return text;
  }

  private StringBuilder offset(String separator) {
    int minutes = Math.abs(offset.getTotalSeconds()) / 60;
    text.append(offset.getTotalSeconds() < 0 ? '-' : '+');
    number(minutes / 60, 2).append(separator);
    return number(minutes % 60, 2);
  }
}
