package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Keys;
import dev.hqlbook.value.Notation;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows below a CSV header, as records of cells. */
final class CsvDocuments implements Cursor {
  /** A wider row this near below the header suggests that the header was a title. */
  private static final int TITLE_LINES = 20;

  private final CsvHeader header;
  private final Utf8Input text;
  private final CsvRows rows;
  private final Notation notation;

  /** The keys of the last row, and the place among them of each of its cells. */
  private Keys keys = DataRecord.EMPTY.keys();

  private int[] places = {};

  /** The other separators in the last row, if that was a lone cell, and its line. */
  private String lastSeparators = "";

  private long lastLine;

  private CsvDocuments(CsvHeader header, Utf8Input text) {
    this.header = header;
    this.text = text;
    this.notation = Notation.of(header.delimiter(), null);
    this.rows = new CsvRows(text, text, header.delimiter(), header.returnEndsRow());
  }

  static Blocks.Codec codec(CsvHeader header) {
    return new Blocks.Codec() {
      @Override
      public Blocks.Decoder newDecoder() {
        return text -> new CsvDocuments(header, text);
      }

      /** A line break after an even number of quotes is likely to be outside them. */
      @Override
      public int cut(byte[] bytes, int length) {
        int odd = 0;
        for (int i = 0; i < length; i++) {
          odd ^= (((bytes[i] & 0xFF) ^ '"') - 1) >>> 31;
        }
        int at = length;
        while (at > 0 && (odd == 1 || bytes[at - 1] != '\n')) {
          odd ^= bytes[--at] == '"' ? 1 : 0;
        }
        return at;
      }
    };
  }

  @Override
  public @Nullable Value next() {
    if (!rows.advance()) {
      return null;
    }
    text.keepFrom(text.position());
    int width = header.format().hasHeader() ? widthUnderHeader() : rows.count();
    if (width != places.length) {
      arrange(width);
    }
    Value[] cells = new Value[width];
    for (int i = 0; i < width; i++) {
      cells[places[i]] = new StringValue(rows.cell(i), notation);
    }
    return new DataRecord(keys, cells);
  }

  private int widthUnderHeader() {
    int columns = header.names().size();
    if (rows.filled() > columns) {
      throw columns == 1 && isNearHeader() ? title(rows.line()) : surplus();
    }
    if (isNearHeader()) {
      requireRightSeparator();
    }
    return Math.min(rows.count(), columns);
  }

  /** A block counts from its own start. It may so fail too readily, which only ends the blocks. */
  private boolean isNearHeader() {
    return rows.line() - header.line() <= TITLE_LINES;
  }

  /** One lone cell with another separator is just text. Two running are a header and its row. */
  private void requireRightSeparator() {
    boolean guessed = header.format().guessesDelimiter() && header.delimiter().equals(",");
    boolean lone = guessed && rows.count() == 1 && !rows.isQuoted(0);
    String separators = lone ? CsvHeader.separatorsIn(rows.cell(0)) : "";
    if (separators.length() == 1 && String.join("", header.names()).contains(separators)) {
      String stated = "Csv(delimiter = " + Printer.quoted(separators) + ")";
      throw rows.malformed("the header has more than one separator")
          .with(Note.HELP, "say which, such as `" + stated + "`");
    }
    // The second may be in the next block, so a block gives up at the first.
    if (!separators.isEmpty() && (separators.equals(lastSeparators) || text.isBlock())) {
      throw title(lastLine);
    }
    lastSeparators = separators;
    lastLine = rows.line();
  }

  private Failure title(long headerLine) {
    String name = header.format().name();
    String title = Printer.cut(Printer.quoted(String.join(", ", header.names())));
    String help = "start at the header with `" + name + "(skip = " + (headerLine - 1) + ")`";
    if (rows.filled() == 1) {
      help += ", or keep to commas with `Csv(delimiter = \",\")`";
    }
    return text.malformed(title + " looks like a title above the header")
        .with(Note.SOURCE, "line " + headerLine)
        .with(Note.HELP, help);
  }

  private Failure surplus() {
    String help = "quote a cell that holds the separator";
    if (isNearHeader()) {
      String skip = header.format().name() + "(skip = " + (rows.line() - 1) + ")";
      help += "; if this row is the header, start at it with `" + skip + "`";
    }
    int columns = header.names().size();
    return rows.malformed("a row has " + rows.filled() + " cells, but the header names " + columns)
        .with(Note.HELP, help);
  }

  /** Columns with no header keep their order, or {@code cols10} would come before {@code cols2}. */
  private void arrange(int width) {
    boolean named = header.format().hasHeader();
    List<String> names = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      names.add(named ? header.names().get(i) : "cols" + i);
    }
    keys = named ? Keys.sorted(names) : Keys.fixed(names);
    places = new int[width];
    for (int i = 0; i < width; i++) {
      places[i] = keys.indexOf(names.get(i));
    }
  }
}
