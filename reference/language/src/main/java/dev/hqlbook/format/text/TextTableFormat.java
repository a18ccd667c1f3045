package dev.hqlbook.format.text;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * The {@code TextTable} format, for people to read: records as aligned columns under a header. See
 * {@code book/io/formats-text.md}.
 */
public final class TextTableFormat extends Format {
  /** A sink aligns this many rows at a time, so that its memory does not grow with the input. */
  private static final int MOST_HELD = 10_000;

  private final List<String> columns;
  private final boolean live;

  public TextTableFormat() {
    this(List.of(), false);
  }

  private TextTableFormat(List<String> columns, boolean live) {
    super("TextTable");
    this.columns = columns;
    this.live = live;
  }

  /** A value as a table that fits a screen, with a last line on the rows that did not. */
  public static String fitted(Value value, int width, int height) {
    List<Value> rows = elementsOf(value);
    int shown = rows.size() < height ? rows.size() : Math.max(1, height - 2);
    Utf8Output out = new Utf8Output();
    Grid grid = new Grid(value instanceof Elements table ? table.columns() : List.of());
    rows.subList(0, shown).forEach(grid::add);
    grid.narrowTo(width);
    grid.moveTo(out);
    return out + (shown < rows.size() ? "… " + (rows.size() - shown) + " more rows\n" : "");
  }

  @Override
  public boolean givesStrings() {
    return true;
  }

  @Override
  public boolean isOneDocument() {
    return true;
  }

  @Override
  public Cursor open(FormatInput input) {
    return new TextFormat(name(), true).open(input);
  }

  @Override
  public Format forTable(List<String> named) {
    return new TextTableFormat(named, live);
  }

  @Override
  public Format forStream() {
    return new TextTableFormat(columns, true);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    Grid grid = new Grid(value instanceof Elements table ? table.columns() : columns);
    grid.addWhole(value);
    boolean any = grid.moveTo(out);
    out.dropFinalLineFeeds();
    return any;
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return new DocumentWriter() {
      private final Grid grid = new Grid(columns);

      @Override
      public long bufferedBytes() {
        return 0;
      }

      @Override
      public void write(Value value) throws IOException {
        grid.add(value);
        if (grid.held() >= MOST_HELD) {
          finish();
        }
      }

      /** Only rows that may never end are shown before the widest is known. */
      @Override
      public void flush() throws IOException {
        if (live) {
          finish();
        }
      }

      @Override
      public void finish() throws IOException {
        Utf8Output text = new Utf8Output();
        grid.moveTo(text);
        text.moveTo(out);
        out.flush();
      }
    };
  }
}
