package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.ColumnMatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV text that is about to be rewritten: its rows, and the position of each cell. See {@code
 * book/io/rewriting.md}.
 */
final class CsvOriginal implements OriginalText {
  /**
   * A row of the old text.
   *
   * @param lead where the blank lines before it start
   * @param bounds as {@link CsvRowParser#bounds} gives them
   * @param stop where its line end starts
   * @param end where that ends
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Row(
      DataRecord record, int lead, int start, int[] bounds, BitSet quoted, int stop, int end) {
    int count() {
      return bounds.length / 2;
    }
  }

  final CsvFormat writtenAs;
  final String origin;

  /** The text, up to its first bad row. */
  byte[] bytes;

  final CsvHeader header;
  final CsvStyle style;

  /** The header row, and its names as it spells them. */
  final @Nullable Row top;

  final List<String> spelt;
  final List<Row> rows = new ArrayList<>();

  /** Whether some cell starts with a quote that is text only because nothing later closes it. */
  final boolean hasOpenQuote;

  private final List<Value> documents = new ArrayList<>();

  CsvOriginal(CsvFormat writtenAs, CsvFormat readAs, String origin, byte[] bytes) {
    this.writtenAs = writtenAs;
    this.origin = origin;
    this.bytes = bytes;
    Utf8Input sampled = text(origin, bytes);
    this.style = CsvStyle.of(CsvHeader.read(readAs, sampled), sampled);
    Utf8Input text = text(origin, bytes);
    this.header = CsvHeader.read(readAs, text);
    int lead = (int) text.position();
    if (header.names().isEmpty()) {
      this.top = null;
      this.spelt = List.of();
    } else {
      text.seek(header.start());
      CsvRowParser names = new CsvRowParser(text, header.dialect(), 0, 0);
      names.advance();
      this.top = rowOf(DataRecord.EMPTY, (int) header.start(), names);
      this.spelt = CsvHeader.speltIn(names);
      text.seek(lead);
    }
    CsvRecordReader body = new CsvRecordReader(header, text, null);
    try {
      for (DataRecord record = body.next(); record != null; record = body.next()) {
        Row row = rowOf(record, rows.isEmpty() ? (int) body.rows.start() : lead, body.rows);
        rows.add(row);
        documents.add(record);
        lead = row.end;
      }
    } catch (Failure failure) {
      if (!body.rows.isAtFault(failure)) {
        throw failure;
      }
      // The program stopped before this row, or it would have failed there. It wants none after it.
      this.bytes = Arrays.copyOf(bytes, lead);
    }
    this.hasOpenQuote =
        body.rows.tookQuoteAsText() || spelt.stream().anyMatch(name -> name.startsWith("\""));
  }

  @Override
  public List<Value> documents() {
    return Collections.unmodifiableList(documents);
  }

  @Override
  public List<Value> documentsOf(Value whole, boolean sequence) {
    return whole instanceof Elements all ? all.toList() : List.copyOf(Columns.rowsOf(whole));
  }

  @Override
  public void write(List<Value> now, Utf8Output out) {
    List<DataRecord> table = underOwnNames(now);
    CsvRowPairing match = CsvRowPairing.of(this, table);
    boolean anew = hasOpenQuote && closesQuote(table, match);
    new CsvRewrite(this, table, match, anew, out).write();
  }

  /** Appends in the old text's dialect and below its title, even if the write states neither. */
  @Override
  public DocumentWriter piecesAfter(Format format, FormatInput written, OutputStream out)
      throws IOException {
    CsvFormat read = header.dialect().format();
    CsvDialect dialect = CsvRewrite.dialectOf(writtenAs, header.dialect());
    return dialect
        .format()
        .withDelimiter(dialect.delimiter())
        .withSkip(read.skip())
        .withHeader(writtenAs.hasHeader() && read.hasHeader())
        .appendingWriter(written, out);
  }

  /** Renames the fields of typed records to the file's columns, such as {@code Order ID}. */
  private List<DataRecord> underOwnNames(List<Value> now) {
    List<String> own = columns();
    List<DataRecord> table = new ArrayList<>(now.size());
    ColumnMatch match = null;
    for (Value value : now) {
      DataRecord row = Columns.rowOf(value);
      if (match == null || !match.fits(row)) {
        match = ColumnMatch.toColumns(row.keys(), own);
      }
      table.add(match.rename(row));
    }
    return table;
  }

  /** Whether a quote that was text would now be closed by a later one, and so join cells. */
  private boolean closesQuote(List<DataRecord> table, CsvRowPairing match) {
    try {
      return !readBack(table, match, false).equals(readBack(table, match, true));
    } catch (Failure failure) {
      if (failure.kind() != Kind.MALFORMED_DATA) {
        throw failure;
      }
      return true;
    }
  }

  /** The number of rows, and of quotes in their cells, that a write would leave. */
  private List<Long> readBack(List<DataRecord> table, CsvRowPairing match, boolean anew) {
    Utf8Output written = new Utf8Output();
    new CsvRewrite(this, table, match, anew, written).write();
    Utf8Input text = text(origin, written.toBytes());
    CsvRowParser found = CsvHeader.read(header.dialect().format(), text).rows(text);
    long count = 0;
    long quotes = 0;
    for (; found.advance(); count++) {
      for (int i = 0; i < found.count(); i++) {
        quotes += found.cell(i).chars().filter(unit -> unit == '"').count();
      }
    }
    return List.of(count, quotes);
  }

  /** The keys that rows can have, in the order of their cells. */
  List<String> columns() {
    int widest = rows.stream().mapToInt(row -> row.record.size()).max().orElse(0);
    return top == null
        ? IntStream.range(0, widest).mapToObj(HeaderNames::unnamed).toList()
        : header.names().subList(0, Math.max(header.named(), widest));
  }

  /**
   * Opens the bytes for reading. It prepends a byte order mark for the reader to skip, since the
   * file's own is already removed and a second one is data.
   */
  static Utf8Input text(String origin, byte[] bytes) {
    ByteArrayInputStream mark = new ByteArrayInputStream("\uFEFF".getBytes(StandardCharsets.UTF_8));
    return FormatInput.of(origin, new SequenceInputStream(mark, new ByteArrayInputStream(bytes)))
        .text(Utf8Input.LineEnds.LF_OR_CR);
  }

  private Row rowOf(DataRecord record, int lead, CsvRowParser row) {
    int[] bounds = row.bounds();
    int end = (int) row.end();
    int stop = end;
    while (stop > bounds[bounds.length - 1]
        && (bytes[stop - 1] == '\n' || bytes[stop - 1] == '\r')) {
      stop--;
    }
    return new Row(record, lead, (int) row.start(), bounds, row.quoted(), stop, end);
  }
}
