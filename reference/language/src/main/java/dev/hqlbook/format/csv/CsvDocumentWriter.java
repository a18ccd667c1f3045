package dev.hqlbook.format.csv;

import dev.hqlbook.format.TextDocumentWriter;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.ColumnMatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one CSV row per value, under the stated columns or those of the first row. See {@code
 * book/io/formats-csv.md}.
 */
final class CsvDocumentWriter extends TextDocumentWriter {
  private final CsvStyle style;
  private final boolean startsWithHeader;
  private Columns columns;
  private @Nullable CsvWriter writer;
  private long rows;
  private @Nullable ColumnMatch match;

  CsvDocumentWriter(
      CsvStyle style, List<String> columns, boolean startsWithHeader, OutputStream out) {
    super(out);
    this.style = style;
    this.columns = new Columns(columns);
    this.startsWithHeader = startsWithHeader;
  }

  @Override
  public boolean fits(Value value) {
    return columns.size() == 0 || columns.unknownKeyIn(rowOf(value).keys()) == null;
  }

  @Override
  public List<String> columns() {
    return columns.names().names();
  }

  @Override
  public byte[] header() {
    Utf8Output line = new Utf8Output();
    if (columns.size() > 0) {
      new CsvWriter(style, columns, line).putHeader();
    }
    return line.toBytes();
  }

  @Override
  public String lineEnd() {
    return style.dialect().lineEnd();
  }

  @Override
  public void put(Value value) {
    DataRecord row = rowOf(value);
    if (columns.size() == 0) {
      columns = new Columns(row.keys().names());
    }
    columns.requireRoomFor(row, ++rows);
    if (writer != null) {
      writer.putRow(row);
    } else if (columns.size() > 0) {
      CsvWriter first = start();
      first.putRow(row);
      writer = first;
    }
  }

  @Override
  protected @Nullable TextDocumentWriter sibling() {
    if (writer == null) {
      return null;
    }
    CsvDocumentWriter sibling =
        new CsvDocumentWriter(style, columns(), false, OutputStream.nullOutputStream());
    sibling.writer = new CsvWriter(style, sibling.columns, sibling.text);
    sibling.writer.leaveTop();
    return sibling;
  }

  @Override
  protected void countSiblings(int pieces) {
    rows += pieces;
  }

  /** Stated columns are written even if no row came. */
  @Override
  public void finish() throws IOException {
    if (columns.size() == 0) {
      columns = new Columns(style.dialect().format().columns());
    }
    if (writer == null && columns.size() > 0) {
      writer = start();
    }
    super.finish();
  }

  /** The value as a row, with a typed record's fields under the columns that they stand for. */
  private DataRecord rowOf(Value value) {
    DataRecord row = Columns.rowOf(value);
    if (columns.size() == 0 || !row.keys().hasFields()) {
      return row;
    }
    if (match == null || !match.fits(row)) {
      match = ColumnMatch.toColumns(row.keys(), columns());
    }
    return match.rename(row);
  }

  private CsvWriter start() {
    CsvWriter first = new CsvWriter(style, columns, text);
    if (startsWithHeader) {
      first.putHeader();
    } else if (style.dialect().format().hasHeader()) {
      first.leaveTop();
    }
    return first;
  }
}
