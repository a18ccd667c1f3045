package dev.hqlbook.format.xlsx;

import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.NumberText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Gives a cell its type. A workbook stores a date as a number of days, which only the cell's format
 * tells from other numbers. See {@code book/io/formats-xlsx.md}.
 */
final class CellReader {
  static final long DAY_MILLIS = 86_400_000;

  /** Day 0, for the days from March 1900 on. Excel counts a 29 February 1900 that never was. */
  static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);

  private static final int FALSE_LEAP_DAY = 60;
  private static final LocalDate EPOCH_1904 = LocalDate.of(1904, 1, 1);

  /** Ten thousand years, which no date or duration in a workbook passes. */
  private static final double MOST_DAYS = 3_652_425;

  /** What a format shows as it stands: quoted text, escapes, padding, colours and locales. */
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^\\[\\]]*]|general|am/pm|a/p");

  private enum Shown {
    NUMBER,
    DATE,
    DATE_TIME,
    TIME,
    ELAPSED
  }

  private final boolean from1904;
  private final Map<Integer, Shown> formats = new HashMap<>();

  CellReader(boolean from1904) {
    this.from1904 = from1904;
  }

  /** The cell's value, or a formula's saved result; null if it is a number out of range. */
  @Nullable Value valueOf(Cell cell) {
    Object held = cell.getValue();
    if (held instanceof BigDecimal number) {
      Integer id = cell.getDataFormatId();
      Shown shown =
          id == null
              ? Shown.NUMBER
              : formats.computeIfAbsent(id, first -> shown(first, cell.getDataFormatString()));
      Value time = shown == Shown.NUMBER ? null : time(number.doubleValue(), shown);
      return time != null ? time : number(number);
    } else if (held instanceof Boolean flag) {
      return BoolValue.of(flag);
    } else if (held instanceof String text) {
      // Numbers are often stored as text, so text converts as a CSV cell does.
      return new StringValue(CellEscapes.decode(text), Notation.UNSTATED);
    }
    return cell.getFormula() == null ? Empty.NULL : new StringValue("", Notation.UNSTATED);
  }

  /** Excel prints a double with 17 digits, so 23.1 is stored as 23.100000000000001. */
  private static @Nullable Value number(BigDecimal stored) {
    if (stored.scale() == 0) {
      return DecodedNumbers.integer(stored.unscaledValue());
    }
    double near = stored.doubleValue();
    if (!Double.isFinite(near)) {
      return null;
    }
    BigDecimal digits = NumberText.shortest(near).stripTrailingZeros();
    return digits.scale() <= 0
        ? DecodedNumbers.integer(digits.toBigInteger())
        : new DecimalValue(digits);
  }

  /** The time that a number of days stands for, to the millisecond; null if it is none. */
  private @Nullable Value time(double days, Shown shown) {
    if (Math.abs(days) > MOST_DAYS || (days < 0 && shown != Shown.ELAPSED)) {
      return null;
    }
    long millis = Math.round(days * DAY_MILLIS);
    if (shown == Shown.ELAPSED) {
      return new DurationValue(Duration.ofMillis(millis));
    }
    LocalTime clock = LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis));
    long day = millis / DAY_MILLIS;
    if (day == 0 && (shown == Shown.TIME || !from1904)) {
      return shown == Shown.DATE
          ? null
          : new StringValue(DateTimeFormatter.ISO_LOCAL_TIME.format(clock));
    } else if (day == FALSE_LEAP_DAY && !from1904) {
      return null;
    }
    LocalDate date =
        from1904 ? EPOCH_1904.plusDays(day) : EPOCH.plusDays(day < FALSE_LEAP_DAY ? day + 1 : day);
    return shown == Shown.DATE && clock.equals(LocalTime.MIDNIGHT)
        ? DateValue.inRange(date)
        : DateTimeValue.inRange(LocalDateTime.of(date, clock));
  }

  private static Shown shown(int id, @Nullable String code) {
    if (code == null) {
      // The East Asian formats of ECMA-376, part 1, 18.8.30, which a workbook does not spell out.
      boolean time = id == 32 || id == 33;
      boolean date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
      return time ? Shown.TIME : date ? Shown.DATE : Shown.NUMBER;
    }
    String letters = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
    if (letters.contains("[")) {
      return Shown.ELAPSED;
    }
    boolean time = letters.contains("h") || letters.contains("s");
    boolean date =
        letters.contains("y") || letters.contains("d") || (!time && letters.contains("m"));
    return date ? (time ? Shown.DATE_TIME : Shown.DATE) : time ? Shown.TIME : Shown.NUMBER;
  }
}
