package dev.hqlbook.format.csv;

import dev.hqlbook.format.csv.CsvOriginal.Row;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.storage.Keys;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows over a CSV text, copying the bytes of every unchanged row and cell. See {@code
 * book/io/rewriting.md}.
 */
final class CsvRewrite {
  private static final byte[] NONE = {};

  private final CsvOriginal old;
  private final List<DataRecord> now;
  private final int[] partners;
  private final Columns columns;
  private final CsvDialect dialect;

  /** For each column its place in the old rows, or -1. */
  private final int[] places;

  /** Whether the old columns are all there, and no others, in their order. */
  private final boolean sameColumns;

  /** Whether the write states another separator or quoting, so that no old bytes can be copied. */
  private final boolean converts;

  private final boolean hasHeader;

  private final boolean changesMark;
  private final boolean changesDates;
  private final Utf8Output out;
  private final CsvWriter writer;
  private final byte[] lineEnd;

  /** The end of the last line. It is put when more follows, or if the old text had a final one. */
  private byte[] owed = NONE;

  /**
   * Prepares a write.
   *
   * @param anew whether to spell every row afresh
   */
  CsvRewrite(
      CsvOriginal old, List<DataRecord> now, CsvRowPairing match, boolean anew, Utf8Output out) {
    this.old = old;
    this.now = now;
    this.out = out;
    Keys had = Keys.fixed(old.columns());
    this.partners = match.partners();
    this.columns = new Columns(match.columns());
    this.places = match.columns().stream().mapToInt(had::indexOf).toArray();
    this.sameColumns = match.columns().equals(had.names());
    CsvDialect before = old.header.dialect();
    this.dialect = dialectOf(old.writtenAs, before);
    this.converts =
        anew
            || !dialect.delimiter().equals(before.delimiter())
            || dialect.hasQuotes() != before.hasQuotes();
    // Rows that were read by position get a header once the program has given them all names.
    boolean renamed = places.length > 0 && IntStream.of(places).allMatch(place -> place < 0);
    this.hasHeader = old.writtenAs.hasHeader() && (before.format().hasHeader() || renamed);
    this.writer = new CsvWriter(old.style.in(dialect), columns, out);
    this.lineEnd = dialect.lineEnd().getBytes(StandardCharsets.UTF_8);
    this.changesMark = !Objects.equals(dialect.format().decimal(), before.format().decimal());
    this.changesDates = !dialect.format().dates().equals(before.format().dates());
  }

  /** The old dialect, but for what the write states. */
  static CsvDialect dialectOf(CsvFormat written, CsvDialect old) {
    CsvFormat read = old.format();
    CsvFormat format = written;
    if (written.quoting() == null && read.quoting() != null) {
      format = format.withQuoting(read.quoting());
    }
    if (written.decimal() == null && read.decimal() != null) {
      format = format.withDecimal(read.decimal());
    }
    TimePattern dates = read.dates().stated();
    if (written.dates().stated() == null && dates != null) {
      format = format.withDates(dates);
    }
    boolean unstated = written.guessesDelimiter() && written.name().equals(read.name());
    return unstated || written.delimiter().equals(old.delimiter())
        ? new CsvDialect(format, old.delimiter(), old.spaced(), old.lineEnd())
        : new CsvDialect(format, written.delimiter(), false, old.lineEnd());
  }

  /** Puts the whole new text. */
  void write() {
    int oldEnd = old.top == null ? (int) old.header.start() : old.top.end();
    int lastEnd = old.rows.isEmpty() ? oldEnd : old.rows.get(old.rows.size() - 1).end();
    putTitle();
    if (hasHeader && columns.size() > 0) {
      putHeader(old.top);
    }
    copyGap(oldEnd, old.rows.isEmpty() ? oldEnd : old.rows.get(0).start());
    for (int i = 0; i < now.size() && columns.size() > 0; i++) {
      Guard.poll();
      Row before = partners[i] == Pairing.NONE ? null : old.rows.get(partners[i]);
      if (before != null) {
        copyGap(before.lead(), before.start());
      }
      endLine();
      if (before == null || converts || !putEdited(before, now.get(i))) {
        writer.putCells(now.get(i));
      }
      oweLineEnd(before);
    }
    copyGap(lastEnd, old.bytes.length);
    if (old.bytes.length == 0 || isLineEnd(old.bytes.length - 1)) {
      endLine();
    }
  }

  /** Writes the lines above the header, and updates a {@code sep=} line to the new separator. */
  private void putTitle() {
    int start = (int) old.header.start();
    if (keepsGaps()) {
      copyLines(0, start);
      return;
    }
    Utf8Input text = CsvOriginal.text(old.origin, old.bytes);
    long skipped = 0;
    while (skipped < old.header.dialect().format().skip() && text.nextLine()) {
      skipped++;
    }
    int title = (int) text.position();
    copyLines(0, title);
    String rest = new String(old.bytes, title, start - title, StandardCharsets.UTF_8);
    if (rest.contains(CsvHeader.SEP) && dialect.delimiter().length() == 1) {
      out.put(CsvHeader.SEP + dialect.delimiter());
      owed = lineEnd;
    }
  }

  private void putHeader(@Nullable Row top) {
    endLine();
    if (top == null) {
      writer.putNames();
    } else if (sameColumns && !converts && !dialect.format().guardsFormulas()) {
      out.put(old.bytes, top.start(), top.stop());
    } else {
      List<String> names = columns.names().names();
      List<String> spelt = new ArrayList<>();
      for (int i = 0; i < places.length; i++) {
        spelt.add(places[i] < 0 ? names.get(i) : old.spelt.get(places[i]));
      }
      // An unnamed or repeated column is spelt out where it would now read as another.
      boolean readsBack = HeaderNames.distinct(spelt).equals(names) && !CsvHeader.isLone(spelt);
      for (int i = 0; i < places.length; i++) {
        String name = readsBack ? spelt.get(i) : names.get(i);
        writer.putSeparator(i);
        if (places[i] >= 0 && name.equals(old.spelt.get(places[i])) && isPlainName(i, top, name)) {
          copyCell(top, places[i]);
        } else {
          writer.putName(i, name);
        }
      }
    }
    oweLineEnd(top);
  }

  private boolean isPlainName(int column, Row top, String name) {
    return !converts
        && writer.textOf(column, new StringValue(name)).equals(name)
        && (isQuoted(top, places[column]) || !writer.needsQuotes(column, name));
  }

  /** Puts a row with the old bytes of its unchanged cells, or says that it must be spelt anew. */
  private boolean putEdited(Row before, DataRecord row) {
    int[] sources = columns.sourcesIn(row.keys());
    @Nullable String[] changes = new String[places.length];
    int width = 0;
    boolean changed = !sameColumns;
    for (int i = 0; i < places.length; i++) {
      changes[i] = change(i, before, sources[i] < 0 ? Empty.NULL : row.value(sources[i]));
      changed |= changes[i] != null;
      width = changes[i] != null || places[i] < before.count() ? i + 1 : width;
    }
    if (!changed) {
      out.put(old.bytes, before.start(), before.stop());
    } else if (places.length == 1) {
      StringValue cell = cellOf(before, 0);
      putChanged(
          0,
          before,
          changes[0] != null || cell == null ? Objects.toString(changes[0], "") : cell.value());
    } else if (CsvWriter.isEmpty(row) || width < 2) {
      // It might pass for a blank line.
      return false;
    } else if (sameColumns) {
      splice(before, changes, width);
    } else {
      rearrange(before, changes, width);
    }
    return true;
  }

  /** The new text of a cell, or null if the old one still stands for the value. */
  private @Nullable String change(int column, Row before, Value value) {
    StringValue cell = cellOf(before, column);
    String text = writer.textOf(column, value);
    if (cell == null) {
      boolean stays = value == Empty.NULL || (text.isEmpty() && places[column] < before.count());
      return places[column] >= 0 && stays ? null : text;
    }
    boolean respelt =
        value instanceof StringValue
            || (changesMark && Order.isNumber(value))
            || (changesDates && value instanceof TimeValue);
    return text.equals(cell.value()) || (!respelt && Scalars.readsAs(cell, value)) ? null : text;
  }

  /** The old row, with only its changed cells replaced. */
  private void splice(Row before, @Nullable String[] changes, int width) {
    int at = before.start();
    for (int i = 0; i < Math.min(width, before.count()); i++) {
      String text = changes[i];
      if (text != null) {
        out.put(old.bytes, at, before.bounds()[2 * i]);
        putChanged(i, before, text);
        at = before.bounds()[2 * i + 1];
      }
    }
    out.put(old.bytes, at, before.stop());
    for (int i = before.count(); i < width; i++) {
      writer.putSeparator(i);
      writer.putCell(i, Objects.requireNonNullElse(changes[i], ""), false);
    }
  }

  private void rearrange(Row before, @Nullable String[] changes, int width) {
    for (int i = 0; i < width; i++) {
      writer.putSeparator(i);
      String text = changes[i];
      StringValue cell = cellOf(before, i);
      if (text != null || cell == null) {
        putChanged(i, before, Objects.requireNonNullElse(text, ""));
      } else if (isQuoted(before, places[i]) || canMove(cell.value())) {
        copyCell(before, places[i]);
      } else {
        writer.putCell(i, cell.value(), true);
      }
    }
  }

  /** Whether a bare cell reads the same in any column. */
  private boolean canMove(String cell) {
    return !cell.endsWith("\r")
        && !cell.contains(dialect.delimiter())
        && !cell.startsWith("\uFEFF");
  }

  /** Writes a changed cell, in quotes if the old one had quotes that it did not need. */
  private void putChanged(int column, Row before, String text) {
    StringValue cell = cellOf(before, column);
    boolean habit =
        cell != null
            && isQuoted(before, places[column])
            && !cell.value().isEmpty()
            && !writer.needsQuotes(column, cell.value());
    writer.putCell(column, text, habit || (dialect.spaced() && text.startsWith(" ")));
  }

  private @Nullable StringValue cellOf(Row row, int column) {
    return row.record().get(columns.names().name(column)) instanceof StringValue cell ? cell : null;
  }

  private boolean isQuoted(Row row, int place) {
    return row.quoted().get(place);
  }

  private void copyCell(Row row, int place) {
    out.put(old.bytes, row.bounds()[2 * place], row.bounds()[2 * place + 1]);
  }

  /**
   * Whether blank rows such as {@code ;;;} are copied. They would become data if the header no
   * longer set that separator.
   */
  private boolean keepsGaps() {
    return !converts && (sameColumns || places.length > 1);
  }

  private void copyGap(int from, int to) {
    if (keepsGaps()) {
      copyLines(from, to);
    }
  }

  private void copyLines(int from, int to) {
    if (from < to) {
      endLine();
      out.put(old.bytes, from, to);
      owed = to < old.bytes.length || isLineEnd(to - 1) ? NONE : lineEnd;
    }
  }

  private boolean isLineEnd(int at) {
    return old.bytes[at] == '\n' || (old.bytes[at] == '\r' && dialect.returnEndsRow());
  }

  private void oweLineEnd(@Nullable Row row) {
    owed =
        row == null || row.stop() == row.end()
            ? lineEnd
            : Arrays.copyOfRange(old.bytes, row.stop(), row.end());
    writer.leaveTop();
  }

  private void endLine() {
    out.put(owed);
    owed = NONE;
  }
}
