package dev.hqlbook.format.text;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The rows of a {@link TextTableFormat}, held until they are aligned and written. */
final class Grid {
  /** The column of values that are not records. It has no heading. */
  private static final String UNNAMED = "";

  private static final String GAP = "  ";
  private static final int NARROWEST = 8;
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

  private static final class Column {
    int width;
    boolean numbers = true;
  }

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final List<Map<String, String>> rows = new ArrayList<>();

  /** How many columns the last header named. */
  private int headed;

  Grid(List<String> names) {
    names.forEach(this::column);
  }

  /** Adds the elements of a collection, the entries of a map, or else the one value. */
  void addWhole(Value value) {
    if (value instanceof Mapping map && map.flavor() != Mapping.Flavor.DATA) {
      map.forEach(
          (key, item) -> {
            Map<String, String> row = new HashMap<>();
            put(row, "key", key);
            put(row, "value", item);
            rows.add(row);
          });
    } else {
      Format.elementsOf(value).forEach(this::add);
    }
  }

  void add(Value element) {
    Guard.poll();
    Value value = Some.unwrap(element);
    Map<String, String> row = new HashMap<>();
    if ((value instanceof RecordValue ? Data.of(value) : value) instanceof Mapping record) {
      record.forEach((key, item) -> put(row, Printer.bare(key), item));
    } else {
      put(row, UNNAMED, value);
    }
    rows.add(row);
  }

  int held() {
    return rows.size();
  }

  /** Narrows the widest columns until a line fits, and then drops the last ones. */
  void narrowTo(int width) {
    while (lineWidth() > width) {
      Column widest = columns.values().stream().max(Comparator.comparingInt(c -> c.width)).get();
      if (widest.width > NARROWEST) {
        widest.width = Math.max(NARROWEST, widest.width - Math.max(1, (lineWidth() - width) / 8));
      } else if (columns.size() > 2) {
        columns.remove("…");
        columns.remove(List.copyOf(columns.keySet()).get(columns.size() - 1));
        column("…");
      } else {
        return;
      }
    }
  }

  /** Writes the rows held, under a header if they have new columns. Says if it wrote a line. */
  boolean moveTo(Utf8Output out) {
    boolean heads =
        columns.size() > headed && !(columns.size() == 1 && columns.containsKey(UNNAMED));
    if (heads) {
      Map<String, String> header = new HashMap<>();
      columns.keySet().forEach(name -> header.put(name, oneLine(name)));
      out.put(headed > 0 ? "\n" : "");
      putLine(header, out);
    }
    headed = columns.size();
    rows.forEach(row -> putLine(row, out));
    boolean any = heads || !rows.isEmpty();
    rows.clear();
    return any;
  }

  private void put(Map<String, String> row, String name, Value cell) {
    String text = Some.isAbsent(cell) ? "" : oneLine(Printer.bare(Some.unwrap(cell)));
    Column column = column(name);
    column.width = Math.max(column.width, AlignedTable.width(text));
    column.numbers = column.numbers && (text.isEmpty() || NUMBER.matcher(text).matches());
    row.put(name, text);
  }

  private Column column(String name) {
    Column column = columns.get(name);
    if (column == null) {
      column = new Column();
      column.width = AlignedTable.width(oneLine(name));
      columns.put(name, column);
    }
    return column;
  }

  private int lineWidth() {
    return columns.values().stream().mapToInt(c -> c.width + GAP.length()).sum() - GAP.length();
  }

  private void putLine(Map<String, String> row, Utf8Output out) {
    StringBuilder line = new StringBuilder();
    columns.forEach(
        (name, column) -> {
          String text = cut(row.getOrDefault(name, ""), column.width);
          String padding = " ".repeat(column.width - AlignedTable.width(text));
          line.append(column.numbers ? padding + text : text + padding).append(GAP);
        });
    out.put(line.toString().stripTrailing() + "\n");
  }

  private static String cut(String text, int width) {
    if (AlignedTable.width(text) <= width) {
      return text;
    }
    int end =
        text.offsetByCodePoints(0, Math.min(width - 1, text.codePointCount(0, text.length())));
    while (AlignedTable.width(text.substring(0, end)) >= width) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end) + "…";
  }

  /** A control character would break the line, or command the terminal. */
  private static String oneLine(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.isISOControl(letters[i]) ? ' ' : letters[i];
    }
    return new String(letters);
  }
}
