package dev.hqlbook.format;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CSV row per value, under the columns that were stated or that the first row brought. */
final class CsvPieces extends TextPieces {
  private final Csv format;
  private Columns columns;
  private @Nullable CsvWriter writer;
  private long rows;

  CsvPieces(Csv format, List<String> columns, OutputStream out) {
    super(out);
    this.format = format;
    this.columns = new Columns(columns);
  }

  @Override
  public boolean fits(Value value) {
    return columns.size() == 0 || columns.strangerIn(Columns.rowOf(value).keys()) == null;
  }

  @Override
  public List<String> columns() {
    return columns.names().names();
  }

  @Override
  public byte[] header() {
    Utf8Output line = new Utf8Output();
    if (columns.size() > 0) {
      new CsvWriter(format, columns, line).putHeader();
    }
    return line.toBytes();
  }

  @Override
  void put(Value value) {
    DataRecord row = Columns.rowOf(value);
    if (columns.size() == 0) {
      columns = new Columns(row.keys().names());
    }
    columns.requireRoomFor(row, ++rows);
    if (writer != null) {
      writer.putRow(row);
    } else if (columns.size() > 0) {
      CsvWriter first = new CsvWriter(format, columns, text);
      if (format.hasHeader()) {
        first.putHeader();
      }
      first.putRow(row);
      writer = first;
    }
  }
}
