package dev.hqlbook.format.xlsx;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one sheet as typed cells. The workbook is in memory, so there is nothing to
 * close. See {@code book/io/formats-xlsx.md}.
 */
final class SheetReader {
  /**
   * A row of the sheet.
   *
   * @param number counts from 1, as a spreadsheet shows it
   * @param cells from column A to the last cell that holds anything
   */
  record Line(long number, List<Value> cells) {}

  private final FormatInput input;
  private final Archive archive;
  private final List<Sheet> sheets;
  private final Sheet sheet;
  private final CellReader cells;
  private @Nullable Iterator<Row> rows;
  private long last;
  private @Nullable String firstFormula;

  /** Opens the sheet of this name, or with null the first that is not hidden. */
  SheetReader(FormatInput input, Archive archive, @Nullable String name) {
    this.input = input;
    this.archive = archive;
    ReadableWorkbook workbook = open(input, archive);
    this.sheets = workbook.getSheets().toList();
    this.sheet = name == null ? firstVisible() : named(name);
    this.cells = new CellReader(workbook.isDate1904());
  }

  String name() {
    return sheet.getName();
  }

  List<String> sheetNames() {
    return sheets.stream().map(Sheet::getName).toList();
  }

  /** The address of the first formula in the rows so far, if there is one. */
  @Nullable String firstFormula() {
    return firstFormula;
  }

  /** The next row that the file has, which may be empty; null after the last. */
  @Nullable Line next() {
    Guard.poll();
    Row row = nextRow();
    if (row == null) {
      return null;
    }
    // A row need not state its number, and the library then counts from 0.
    last = Math.max(last + 1, row.getRowNum());
    List<Value> values = new ArrayList<>(row.getCellCount());
    for (Cell cell : row) {
      values.add(cell == null ? Empty.NULL : valueOf(cell));
    }
    while (!values.isEmpty() && values.get(values.size() - 1) == Empty.NULL) {
      values.remove(values.size() - 1);
    }
    return new Line(last, values);
  }

  /** A fault at a place in the sheet, such as {@code row 3}. */
  Failure malformed(String what, String place) {
    return input
        .malformed(what)
        .with(Note.SOURCE, "sheet " + Printer.quoted(name()) + ", " + place);
  }

  private @Nullable Row nextRow() {
    try {
      if (rows == null) {
        rows = sheet.openStream().iterator();
      }
      return rows.hasNext() ? rows.next() : null;
    } catch (Failure | Stopped e) {
      throw e;
    } catch (IOException | RuntimeException damaged) {
      // The library reports damage with any exception at all.
      throw malformed(
              "not readable as Xlsx: a row is malformed, or has a cell of an unknown type",
              last == 0 ? "its first row" : "below row " + last)
          .with(Note.HELP, "open the workbook in a spreadsheet and save it again");
    }
  }

  private Value valueOf(Cell cell) {
    if (cell.getFormula() != null) {
      firstFormula = firstFormula == null ? cell.getAddress().toString() : firstFormula;
      String result = cell.getRawValue();
      if (result == null || (result.isEmpty() && archive.awaitsCalculation())) {
        throw malformed("a formula has no saved result", "cell " + cell.getAddress())
            .with(Note.HELP, "open the workbook in a spreadsheet and save it, to calculate it");
      }
    }
    Value value;
    try {
      value = cells.valueOf(cell);
    } catch (NumberFormatException fromTheStyles) {
      throw malformed(
          "not Xlsx: the id of a number format is malformed", "cell " + cell.getAddress());
    }
    if (value == null) {
      throw malformed("not Xlsx: a number is out of range", "cell " + cell.getAddress());
    }
    return value;
  }

  private Sheet firstVisible() {
    return sheets.stream()
        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
        .findFirst()
        .orElseThrow(() -> input.malformed("not Xlsx: it shows no sheet"));
  }

  /** A spreadsheet does not let two names differ only in case. */
  private Sheet named(String name) {
    for (Sheet each : sheets) {
      if (name.equalsIgnoreCase(each.getName())) {
        return each;
      }
    }
    String all = sheetNames().stream().map(Printer::quoted).collect(Collectors.joining(", "));
    throw new Failure(
            Kind.INVALID_ARGUMENT, input.origin() + ": there is no sheet " + Printer.quoted(name))
        .with(Note.EXPECTED, all);
  }

  private static ReadableWorkbook open(FormatInput input, Archive archive) {
    if (archive.isStrict()) {
      throw input
          .malformed("not readable as Xlsx: it is saved as Strict Open XML")
          .with(Note.HELP, "save it as an ordinary xlsx workbook");
    }
    try {
      // The library fails if it is asked for the formats of a workbook that has none.
      ReadingOptions options = new ReadingOptions(archive.hasPartEndingIn("styles.xml"), false);
      return new ReadableWorkbook(new ByteArrayInputStream(archive.bytes()), options);
    } catch (IOException | RuntimeException damaged) {
      throw input.malformed(
          archive.workbookPart().isEmpty()
              ? "not Xlsx: it is a zip archive that holds no xlsx workbook"
              : "not Xlsx: its list of sheets or styles is malformed");
    }
  }
}
