package dev.hqlbook.value.convert;

import dev.hqlbook.time.DurationText;
import dev.hqlbook.time.IsoText;
import dev.hqlbook.time.SavedDates;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.text.CellText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Parses text as a time value, for typed reads, the {@code to_} functions and rewrites. It ignores
 * surrounding whitespace, and returns null for other text. See {@code book/io/dates.md}.
 */
public final class Times {
  private Times() {}

  /** Reads the text as a record's field does: in the loose form, or as people save dates. */
  public static @Nullable TimeValue readField(StringValue text, Scalar.Kind kind) {
    return read(CellText.trim(text.value()), kind, text.dates());
  }

  /** Reads the text in the loose form of ISO 8601. A cell is read as a field is. */
  public static @Nullable TimeValue readLoose(StringValue text, Scalar.Kind kind) {
    return read(CellText.trim(text.value()), kind, text.isCell() ? text.dates() : null);
  }

  /** The text of a cell: by the stated pattern if that loses nothing, else the printed form. */
  public static String write(TimeValue time, SavedDates dates) {
    String text =
        switch (time.scalarKind()) {
          case DATE -> dates.write(((DateValue) time).value());
          case DATE_TIME -> dates.write(((DateTimeValue) time).value());
          case INSTANT -> dates.write(((InstantValue) time).value());
          case DURATION, STRING, INT, DECIMAL, FLOAT, BOOL, BYTES -> null;
        };
    boolean readsBack =
        text != null && time.equals(read(CellText.trim(text), time.scalarKind(), dates));
    return text != null && readsBack ? text : time.text();
  }

  private static @Nullable TimeValue read(
      String text, Scalar.Kind kind, @Nullable SavedDates saved) {
    return switch (kind) {
      case DATE -> of(saved == null ? IsoText.date(text) : saved.date(text));
      case DATE_TIME -> of(saved == null ? IsoText.LOOSE.dateTime(text) : saved.dateTime(text));
      case INSTANT -> of(saved == null ? IsoText.LOOSE.instant(text) : saved.instant(text));
      case DURATION -> duration(text);
      case STRING, INT, DECIMAL, FLOAT, BOOL, BYTES -> null;
    };
  }

  /** What a parser gave, as a value; null if that is null or out of range. */
  public static @Nullable DateValue of(@Nullable LocalDate date) {
    return date == null ? null : DateValue.inRange(date);
  }

  public static @Nullable DateTimeValue of(@Nullable LocalDateTime time) {
    return time == null ? null : DateTimeValue.inRange(time);
  }

  public static @Nullable InstantValue of(@Nullable Instant instant) {
    return instant == null ? null : InstantValue.inRange(instant);
  }

  private static @Nullable DurationValue duration(String text) {
    try {
      Duration duration = DurationText.parse(text);
      return duration == null ? null : new DurationValue(duration);
    } catch (ArithmeticException outOfRange) {
      return null;
    }
  }
}
