package dev.hqlbook.format.xlsx;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatProvider.Options;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as the rows of a sheet, under columns that are chosen as a CSV file's are. See
 * {@code book/io/formats-xlsx.md}.
 */
final class TableWriter implements DocumentWriter {
  private final SheetWriter sheet;
  private final Options options;

  /** The columns to write if no row comes. */
  private final List<String> stated;

  private @Nullable Columns columns;
  private long rows;

  private TableWriter(OutputStream out, String name, Options options, List<String> stated) {
    this.sheet = new SheetWriter(out, name);
    this.options = options;
    this.stated = stated;
  }

  static DocumentWriter open(OutputStream out, String name, Options options, List<String> stated) {
    return new TableWriter(out, name, options, stated);
  }

  static void writeWhole(Value whole, OutputStream out, String name, Options options)
      throws IOException {
    List<DataRecord> all = Columns.rowsOf(whole);
    TableWriter writer = new TableWriter(out, name, options, Columns.statedBy(whole));
    if (!all.isEmpty()) {
      writer.begin(Columns.of(all));
    }
    for (DataRecord row : all) {
      Guard.poll();
      writer.write(row);
    }
    writer.finish();
  }

  @Override
  public boolean fits(Value value) {
    return columns == null
        || (nextNumber() <= Worksheet.MAX_ROWS
            && columns.unknownKeyIn(Columns.rowOf(value).keys()) == null);
  }

  @Override
  public List<String> columns() {
    return columns == null ? List.of() : columns.names().names();
  }

  @Override
  public long bufferedBytes() {
    return sheet.bufferedBytes();
  }

  @Override
  public void write(Value value) throws IOException {
    DataRecord row = Columns.rowOf(value);
    Columns fixed = columns != null ? columns : begin(new Columns(row.keys().names()));
    fixed.requireRoomFor(row, rows + 1);
    List<Value> cells = new ArrayList<>(fixed.size());
    for (int source : fixed.sourcesIn(row.keys())) {
      cells.add(source < 0 ? Empty.NULL : row.value(source));
    }
    sheet.write(nextNumber(), cells);
    rows++;
  }

  /** No row is readable before the archive's index, at its end. */
  @Override
  public void flush() {}

  @Override
  public void finish() throws IOException {
    if (columns == null) {
      begin(new Columns(stated));
    }
    sheet.finish();
  }

  private Columns begin(Columns chosen) throws IOException {
    if (options.header()) {
      sheet.write(
          options.skip() + 1,
          chosen.names().names().stream().<Value>map(StringValue::new).toList());
    }
    columns = chosen;
    return chosen;
  }

  private long nextNumber() {
    return options.skip() + (options.header() ? 1 : 0) + rows + 1;
  }
}
