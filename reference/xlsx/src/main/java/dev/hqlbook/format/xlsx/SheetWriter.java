package dev.hqlbook.format.xlsx;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.NumberText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;

/**
 * Writes a workbook of one sheet, row by row. The same cells always give the same parts, which
 * {@link RewriteCheck} relies on. See {@code book/io/formats-xlsx.md}.
 */
final class SheetWriter {
  private static final int LONGEST_TEXT = 32_767;
  private static final int LONGEST_NAME = 31;
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!')[^\\\\/?*\\[\\]:\\p{Cntrl}]+(?<!')");

  /** The rows that are held before they are packed. The first ones set the columns' widths. */
  private static final int BATCH_ROWS = 500;

  /** The library's buffers. */
  private static final long BASE_BYTES = 2L << 20;

  /** Spreadsheets disagree about the days before this one. */
  private static final long FIRST_DAY = LocalDate.of(1900, 3, 1).toEpochDay();

  private static final long DAY_SECONDS = 86_400;
  private static final long MILLI_NANOS = 1_000_000;
  private static final long MOST_DURATION_DAYS = 1_000_000;
  private static final int WIDEST_COLUMN = 60;

  /** A number that a format shows as a time. */
  private record Days(double number, String format) {}

  private final OutputStream out;
  private final Workbook workbook;
  private final Worksheet sheet;
  private final List<Integer> widths = new ArrayList<>();
  private int heldRows;
  private long sharedBytes;

  SheetWriter(OutputStream stream, String name) {
    if (!SHEET_NAME.matcher(name).matches() || name.length() > LONGEST_NAME) {
      throw new Failure(Kind.INVALID_ARGUMENT, Printer.quoted(name) + " cannot name a sheet")
          .with(Note.HELP, "use 1 to 31 characters, none of `\\/?*[]:`, with no `'` at either end");
    }
    this.out = new BufferedOutputStream(stream, 1 << 16);
    this.workbook = new Workbook(out, "HQL", null);
    this.sheet = workbook.newWorksheet(name);
  }

  /** Writes a row, whose number counts from 1, or fails and writes none of it. */
  void write(long number, List<Value> values) throws IOException {
    if (number > Worksheet.MAX_ROWS || values.size() > Worksheet.MAX_COLS) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a sheet has at most 1048576 rows and 16384 columns")
          .with(Note.HELP, "write `Csv` or `Parquet`, or several files with `rolling`");
    }
    int row = (int) number - 1;
    List<@Nullable Object> cells = new ArrayList<>(values.size());
    for (Value value : values) {
      Object cell = value == Empty.NULL ? null : cellOf(value);
      if (cell instanceof String text && text.length() > LONGEST_TEXT) {
        throw new Failure(
            Kind.LIMIT_EXCEEDED,
            ("the text for cell " + new CellAddress(row, cells.size()) + " has " + text.length())
                + (" characters, and a cell holds " + LONGEST_TEXT));
      }
      cells.add(cell);
    }
    boolean any = false;
    for (int column = 0; column < cells.size(); column++) {
      Object cell = cells.get(column);
      if (cell != null) {
        widen(column, put(row, column, cell));
        any = true;
      }
    }
    if (any && ++heldRows % BATCH_ROWS == 0) {
      sheet.flush();
    }
  }

  long bufferedBytes() {
    return BASE_BYTES + sharedBytes;
  }

  void finish() throws IOException {
    workbook.finish();
    out.flush();
  }

  /** Sets a cell, and says how many characters it shows. */
  private int put(int row, int column, Object cell) {
    if (cell instanceof Days days) {
      sheet.value(row, column, days.number);
      sheet.style(row, column).format(days.format).set();
      return days.format.length();
    } else if (cell instanceof BigDecimal number) {
      sheet.value(row, column, number);
      return number.precision() + 2;
    } else if (cell instanceof Boolean flag) {
      sheet.value(row, column, flag);
      return "FALSE".length();
    }
    String text = CellEscapes.encode((String) cell);
    if (text.equals(text.strip()) && text.equals(cell)) {
      sheet.inlineString(row, column, text);
    } else {
      // Only the shared strings, which stay in memory, are marked to keep space at their ends. And
      // only there does openpyxl undo an escaped underscore.
      sheet.value(row, column, text);
      sharedBytes += 2L * text.length();
    }
    return text.length();
  }

  /** A date in a column that is too narrow for it shows as {@code ####}. */
  private void widen(int column, int characters) {
    while (widths.size() <= column) {
      widths.add(0);
    }
    if (heldRows < BATCH_ROWS && characters > widths.get(column)) {
      widths.set(column, characters);
      sheet.width(column, Math.min(WIDEST_COLUMN, Math.max(10, characters + 2)));
    }
  }

  /** A Boolean, a BigDecimal or Days if a cell holds the value exactly, and otherwise a String. */
  private static Object cellOf(Value value) {
    Object typed =
        !(value instanceof Scalar scalar)
            ? null
            : switch (scalar.scalarKind()) {
              case BOOL -> ((BoolValue) scalar).value();
              case INT, DECIMAL -> number(Order.exact(scalar));
              case FLOAT -> number(NumberText.shortest(Order.nearest(scalar)));
              case DATE -> moment((TimeValue) scalar, "yyyy-mm-dd");
              case DATE_TIME -> moment((TimeValue) scalar, "yyyy-mm-dd hh:mm:ss");
              case DURATION -> elapsed((TimeValue) scalar);
              case STRING, INSTANT, BYTES -> null;
            };
    return typed != null ? typed : JsonText.ofCell(value);
  }

  private static @Nullable BigDecimal number(BigDecimal exact) {
    BigDecimal digits = exact.stripTrailingZeros();
    return !DecodedNumbers.fitsDouble(digits)
        ? null
        : digits.scale() < 0 ? digits.setScale(0) : digits;
  }

  private static @Nullable Days moment(TimeValue time, String format) {
    return time.seconds() < FIRST_DAY * DAY_SECONDS
        ? null
        : days(time, -CellReader.EPOCH.toEpochDay(), format);
  }

  /** Excel shows no negative time. */
  private static @Nullable Days elapsed(TimeValue time) {
    return time.seconds() < 0 || time.seconds() > MOST_DURATION_DAYS * DAY_SECONDS
        ? null
        : days(time, 0, "[hh]:mm:ss");
  }

  private static @Nullable Days days(TimeValue time, long offset, String format) {
    if (time.nanos() % MILLI_NANOS != 0) {
      return null;
    }
    long millis = (time.seconds() + offset * DAY_SECONDS) * 1000 + time.nanos() / MILLI_NANOS;
    return new Days(
        (double) millis / CellReader.DAY_MILLIS, time.nanos() == 0 ? format : format + ".000");
  }
}
