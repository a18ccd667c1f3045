package dev.hqlbook.format.xlsx;

import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider.Options;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.xlsx.SheetReader.Line;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows below a sheet's header as records. See {@code book/io/formats-xlsx.md}. */
final class TableReader implements Cursor {
  /** The columns of a row, from one up to another. */
  private record Extent(int start, int end) {}

  /** The keys of rows of one extent, and the place among them of each cell. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Shape(Keys keys, int[] places) {}

  private final SheetReader sheet;
  private final Options options;
  private final Deque<Line> ahead = new ArrayDeque<>();
  private final Map<Extent, Shape> shapes = new HashMap<>();

  /** The header's cells as text, up to the last that has any. With no header, all are empty. */
  private final List<String> spelt;

  /** How many columns at the left are empty in the header and the first rows. */
  private final int margin;

  private TableReader(SheetReader sheet, Options options) {
    this.sheet = sheet;
    this.options = options;
    Line header = options.header() ? nextFilled() : null;
    while (ahead.size() < HeaderNames.WATCHED_ROWS) {
      Line line = nextFilled();
      if (line == null) {
        break;
      }
      ahead.add(line);
    }
    margin =
        Stream.concat(Stream.ofNullable(header), ahead.stream())
            .mapToInt(TableReader::start)
            .min()
            .orElse(0);
    if (header == null) {
      int widest = ahead.stream().mapToInt(TableReader::width).max().orElse(0);
      spelt = Collections.nCopies(widest, "");
    } else {
      spelt = header.cells().stream().limit(width(header)).map(TableReader::nameOf).toList();
      refuseTitle(header);
    }
  }

  static Cursor open(FormatInput input, Options options) {
    return new TableReader(new SheetReader(input, Archive.of(input), options.sheet()), options);
  }

  @Override
  public @Nullable Value next() {
    Line line = ahead.isEmpty() ? nextFilled() : ahead.remove();
    if (line == null) {
      return null;
    }
    Extent extent = new Extent(Math.min(margin, start(line)), Math.max(spelt.size(), width(line)));
    Shape shape = shapes.computeIfAbsent(extent, this::shape);
    Value[] values = new Value[shape.places.length];
    for (int i = 0; i < values.length; i++) {
      values[shape.places[i]] = cellAt(line, extent.start + i);
    }
    return new DataRecord(shape.keys, values);
  }

  @Override
  public void close() {}

  private @Nullable Line nextFilled() {
    Line line = sheet.next();
    while (line != null && (line.number() <= options.skip() || width(line) == 0)) {
      line = sheet.next();
    }
    return line;
  }

  private Shape shape(Extent extent) {
    List<String> names =
        HeaderNames.distinct(
                IntStream.range(0, extent.end)
                    .mapToObj(i -> i < spelt.size() ? spelt.get(i) : "")
                    .toList())
            .subList(extent.start, extent.end);
    Keys keys = options.header() ? Keys.sorted(names) : Keys.fixed(names);
    return new Shape(keys, names.stream().mapToInt(keys::indexOf).toArray());
  }

  /**
   * Fails if the header has one name and a fuller row is below it, or if it has several and a
   * fuller row below it is all words and heads a column that has none.
   */
  private void refuseTitle(Line header) {
    List<Line> below = List.copyOf(ahead);
    long names = filled(header);
    long most = below.stream().mapToLong(TableReader::filled).max().orElse(0);
    // An index at the left needs no name.
    if (most <= names
        || (spelt.get(margin).isEmpty() && spelt.size() - margin == most && most == names + 1)) {
      return;
    }
    int at = 0;
    // A header may be one cell short of its rows, for the same reason.
    while (filled(below.get(at)) < most && !(filled(below.get(at)) > names && heads(below, at))) {
      at++;
    }
    if (names == 1 || heads(below, at)) {
      String title = String.join(" ", spelt.stream().filter(name -> !name.isEmpty()).toList());
      Options there = new Options(options.sheet(), below.get(at).number() - 1, true);
      throw sheet
          .malformed(
              HeaderNames.looksLikeTitle(Printer.cut(Printer.quoted(title))),
              "row " + below.get(at).number())
          .with(Note.HELP, "start at the header with `" + there.show("Xlsx") + "`");
    }
  }

  /** Whether a row is all text, and some column below it has values but no text. */
  private static boolean heads(List<Line> lines, int index) {
    Line line = lines.get(index);
    List<Line> later = lines.subList(index + 1, lines.size());
    return line.cells().stream().allMatch(cell -> cell == Empty.NULL || cell instanceof StringValue)
        && IntStream.range(0, width(line))
            .filter(i -> !isBlank(cellAt(line, i)))
            .anyMatch(
                i ->
                    later.stream().anyMatch(row -> !isBlank(cellAt(row, i)))
                        && later.stream().noneMatch(row -> cellAt(row, i) instanceof StringValue));
  }

  private static Value cellAt(Line line, int column) {
    return column < line.cells().size() ? line.cells().get(column) : Empty.NULL;
  }

  private static long filled(Line line) {
    return line.cells().stream().filter(cell -> !isBlank(cell)).count();
  }

  /** The first column that is not blank, in a row that has one. */
  private static int start(Line line) {
    int start = 0;
    while (isBlank(line.cells().get(start))) {
      start++;
    }
    return start;
  }

  /** The number of cells up to the last that is not blank. */
  private static int width(Line line) {
    int width = line.cells().size();
    while (width > 0 && isBlank(line.cells().get(width - 1))) {
      width--;
    }
    return width;
  }

  private static boolean isBlank(Value cell) {
    return cell == Empty.NULL || (cell instanceof StringValue text && text.value().isEmpty());
  }

  private static String nameOf(Value cell) {
    return cell instanceof Scalar scalar ? scalar.text().strip() : "";
  }
}
