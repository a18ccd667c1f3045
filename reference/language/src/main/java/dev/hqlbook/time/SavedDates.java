package dev.hqlbook.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes dates as spreadsheets save them: in a form that has one meaning, or by the
 * pattern of {@code Csv(dates = …)}. A time of day may follow the date. A {@code %Y} needs all four
 * digits here, so that {@code 24} is never taken for a year of the first century. See {@code
 * book/io/dates.md}.
 *
 * @param stated the pattern that the program states, which is tried first
 */
public record SavedDates(@Nullable TimePattern stated) {
  public static final SavedDates UNSTATED = new SavedDates(null);

  /** Compiled when a text is first not ISO 8601. */
  private static final class Usual {
    static final List<TimePattern> FORMS =
        List.of(
            TimePattern.compile("%d.%m.%Y"),
            TimePattern.compile("%Y/%m/%d"),
            TimePattern.compile("%d %b %Y"),
            TimePattern.compile("%d-%b-%Y"),
            TimePattern.compile("%b %d, %Y"));

    private Usual() {}
  }

  public @Nullable LocalDate date(String text) {
    PatternReader match = matchStated(text, false);
    LocalDate iso = match == null ? IsoText.date(text) : null;
    if (iso != null) {
      return iso;
    }
    LocalDateTime time = resolve(match, text, false);
    return time == null ? null : time.toLocalDate();
  }

  public @Nullable LocalDateTime dateTime(String text) {
    PatternReader match = matchStated(text, true);
    LocalDateTime iso = match == null ? IsoText.LOOSE.dateTime(text) : null;
    if (iso != null) {
      return iso;
    }
    LocalDate day = match == null ? IsoText.date(text) : null;
    return day != null ? day.atStartOfDay() : resolve(match, text, true);
  }

  /** An instant needs an offset, which only ISO 8601 and a stated pattern can give. */
  public @Nullable Instant instant(String text) {
    PatternReader match = matchStated(text, false);
    return match != null ? match.instant() : IsoText.LOOSE.instant(text);
  }

  /** Whether the text starts with two small numbers and a year between slashes. */
  public static boolean hasDayAndMonthWithSlashes(String text) {
    TimeScanner scanner = new TimeScanner(text);
    return scanner.number(1, 2) > 0
        && scanner.take('/')
        && scanner.number(1, 2) > 0
        && scanner.take('/')
        && scanner.number(2, 4) >= 0;
  }

  /** Text in the stated shape is read in no other way, even if its numbers are no date. */
  private @Nullable PatternReader matchStated(String text, boolean withTime) {
    return stated == null ? null : match(stated, text, withTime);
  }

  private static @Nullable LocalDateTime resolve(
      @Nullable PatternReader stated, String text, boolean withTime) {
    PatternReader match = stated;
    for (int i = 0; match == null && i < Usual.FORMS.size(); i++) {
      match = match(Usual.FORMS.get(i), text, withTime);
    }
    return match == null ? null : match.dateTime();
  }

  private static @Nullable PatternReader match(TimePattern form, String text, boolean withTime) {
    PatternReader reader = new PatternReader(text, 4);
    boolean matches = reader.read(form) && (reader.atEnd() || (withTime && reader.readTimeOfDay()));
    return matches && reader.atEnd() ? reader : null;
  }

  /** The date by the stated pattern; null if there is none. It may not read back the same. */
  public @Nullable String write(LocalDate date) {
    return stated == null ? null : stated.formatInUtc(date.atStartOfDay());
  }

  /** As for a date. The time of day follows a pattern that has none. */
  public @Nullable String write(LocalDateTime time) {
    if (stated == null) {
      return null;
    }
    StringBuilder text = new StringBuilder(stated.formatInUtc(time));
    if (stated.beyond(Directive.Source.DATE) == null) {
      IsoText.putTime(text.append(' '), time.toLocalTime());
    }
    return text.toString();
  }

  /** As for a date, in UTC. */
  public @Nullable String write(Instant instant) {
    return write(instant.atOffset(ZoneOffset.UTC).toLocalDateTime());
  }
}
