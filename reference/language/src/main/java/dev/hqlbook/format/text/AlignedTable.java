package dev.hqlbook.format.text;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * The header and rows of a {@code Table}, with each cell padded to the widest in its column. See
 * {@code book/io/formatting.md}.
 */
final class AlignedTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  /** {@code escape} makes a cell's text fit on one line of the format. */
  AlignedTable(Elements table, UnaryOperator<String> escape) {
    List<String> columns = table.columns();
    widths = new int[columns.size()];
    add(columns, escape);
    for (Value row : table.toList()) {
      Guard.poll();
      List<String> cells = new ArrayList<>(widths.length);
      for (String column : columns) {
        Value cell = Data.get(row, column);
        cells.add(Some.isAbsent(cell) ? "" : Printer.bare(Some.unwrap(cell)));
      }
      add(cells, escape);
    }
  }

  private void add(List<String> cells, UnaryOperator<String> escape) {
    List<String> escaped = cells.stream().map(escape).toList();
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(escaped.get(i)));
    }
    rows.add(escaped);
  }

  /** Writes it as a Markdown pipe table. */
  void putWithBars(Utf8Output out) {
    // A rule needs a dash even under an empty column.
    Arrays.setAll(widths, i -> Math.max(1, widths[i]));
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    for (int i = 0; i < lines.size(); i++) {
      out.put((i == 0 ? "| " : "\n| ") + padded(lines.get(i), " | ") + " |");
    }
  }

  /** Writes it with two spaces between columns, and none at the end of a line. */
  void putWithSpaces(Utf8Output out) {
    for (int i = 0; i < rows.size(); i++) {
      out.put((i == 0 ? "" : "\n") + padded(rows.get(i), "  ").stripTrailing());
    }
  }

  private String padded(List<String> cells, String separator) {
    StringJoiner line = new StringJoiner(separator);
    for (int i = 0; i < widths.length; i++) {
      line.add(cells.get(i) + " ".repeat(widths[i] - width(cells.get(i))));
    }
    return line.toString();
  }

  /** The columns that a text takes on a terminal. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  /** None for an accent or a joiner, and two in the main East Asian and emoji blocks. */
  private static int width(int point) {
    if (point < 0x300) {
      return 1;
    }
    int type = Character.getType(point);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (point >= 0x2E80 && point <= 0xA4CF)
            || (point >= 0xAC00 && point <= 0xD7A3)
            || (point >= 0xFF01 && point <= 0xFF60)
            || (point >= 0x1F300 && point <= 0x1FAFF)
            || Character.isIdeographic(point);
    return wide ? 2 : 1;
  }
}
