package dev.hqlbook.format;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Keys;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.NumberText;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes rows of cells under fixed columns, each with its line feed. */
final class CsvWriter {
  private final Csv format;
  private final Columns columns;
  private final Utf8Output out;
  private final String delimiter;
  private final byte[] separator;

  /** The ASCII characters that need no quotes. */
  private final boolean[] plain = new boolean[128];

  CsvWriter(Csv format, Columns columns, Utf8Output out) {
    this.format = format;
    this.columns = columns;
    this.out = out;
    this.delimiter = format.delimiter();
    this.separator = delimiter.getBytes(StandardCharsets.UTF_8);
    // With no separator in the file, a reader would take any usual one for it.
    String special = "\"\r\n\0" + delimiter + (columns.size() == 1 ? "," + Csv.GUESSED : "");
    Arrays.fill(plain, true);
    for (int i = 0; i < special.length(); i++) {
      if (special.charAt(i) < plain.length) {
        plain[special.charAt(i)] = false;
      }
    }
  }

  /** The whole form, with no final line feed; false if it has no column. */
  static boolean whole(Csv format, Value value, Utf8Output out) {
    List<DataRecord> rows = Columns.rowsOf(value);
    Columns columns = Columns.of(rows);
    if (columns.size() == 0) {
      return false;
    }
    CsvWriter writer = new CsvWriter(format, columns, out);
    if (format.hasHeader()) {
      writer.putHeader();
    }
    rows.forEach(writer::putRow);
    out.dropFinalLineFeeds();
    return true;
  }

  void putHeader() {
    Keys names = columns.names();
    for (int i = 0; i < names.size(); i++) {
      putSeparator(i);
      String name = guarded(names.name(i));
      // A reader trims a name that is not in quotes.
      putCell(name, needsQuotes(name) || !name.strip().equals(name));
    }
    out.put('\n');
  }

  /** Keys outside the columns are left out, so the caller checks for them first. */
  void putRow(DataRecord row) {
    int[] sources = columns.sourcesIn(row.keys());
    for (int i = 0; i < sources.length; i++) {
      putSeparator(i);
      Value cell = sources[i] < 0 ? Empty.NULL : row.value(sources[i]);
      String text = cell instanceof StringValue string ? guarded(string.value()) : textOf(cell);
      putCell(text, needsQuotes(text));
    }
    out.put('\n');
  }

  private void putSeparator(int column) {
    if (column > 0) {
      out.put(separator);
    }
  }

  private String textOf(Value cell) {
    if (cell instanceof DataRecord || cell instanceof ListValue) {
      return JsonText.compact(cell);
    } else if (cell instanceof FloatValue real) {
      String digits = NumberText.shortest(real.value()).stripTrailingZeros().toPlainString();
      return digits.contains(".") ? digits : digits + ".0";
    }
    if (cell instanceof IntValue integer) {
      return Long.toString(integer.value());
    } else if (cell instanceof DecimalValue decimal) {
      return decimal.text();
    }
    return cell instanceof Empty ? "" : Printer.of(cell);
  }

  private String guarded(String text) {
    return format.guardsFormulas() && isFormula(text) ? "'" + text : text;
  }

  /** What a spreadsheet would evaluate. A signed number it only reads. */
  private static boolean isFormula(String text) {
    String start = text.stripLeading();
    boolean sign = !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
    return (sign && NumberText.parseFloat(text) == null)
        || text.startsWith("\t")
        || text.startsWith("\r");
  }

  private void putCell(String text, boolean quoted) {
    if (quoted) {
      out.put('"');
      out.put(text.replace("\"", "\"\""));
      out.put('"');
    } else {
      out.put(text, out.putWhile(plain, text, 0), text.length());
    }
  }

  private boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit < plain.length ? !plain[unit] : unit == '\uFEFF' || delimiter.indexOf(unit) >= 0) {
        return true;
      }
    }
    // A row of one blank cell would be a blank line.
    return columns.size() == 1 && text.isBlank();
  }
}
