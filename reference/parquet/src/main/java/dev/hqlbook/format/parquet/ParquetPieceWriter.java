package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as Parquet. It buffers the first rows to infer a schema, and writes every row with
 * that schema. See {@code book/io/formats-parquet.md}.
 */
final class ParquetPieceWriter implements DocumentWriter {
  private static final int FIRST_ROWS = 10_000;
  private static final long FIRST_BYTES = 16L << 20;

  /** The approximate memory of a buffered value, apart from its text. */
  private static final int VALUE_BYTES = 64;

  private final OutputStream out;
  private final @Nullable OriginalSchema original;
  private final List<String> ifNoRows;
  private final Map<String, ColumnKind> kinds = new LinkedHashMap<>();
  private final List<DataRecord> held = new ArrayList<>();
  private long heldBytes;
  private boolean fixedOrder;
  private @Nullable ParquetRowWriter table;
  private long rows;

  private ParquetPieceWriter(
      OutputStream out, @Nullable OriginalSchema original, List<String> columns) {
    this.out = out;
    this.original = original;
    this.ifNoRows = columns;
  }

  static DocumentWriter open(
      OutputStream out, @Nullable OriginalSchema original, List<String> columns) {
    return new ParquetPieceWriter(out, original, columns);
  }

  /** Writes a whole value, with a schema inferred from all its rows. */
  static void writeWhole(Value value, @Nullable OriginalSchema original, OutputStream out)
      throws IOException {
    ParquetPieceWriter pieces =
        new ParquetPieceWriter(out, original, Columns.statedBy(Some.unwrap(value)));
    List<DataRecord> rows = Columns.rowsOf(Some.unwrap(value));
    rows.forEach(pieces::learnFrom);
    ParquetRowWriter table = pieces.table();
    for (DataRecord row : rows) {
      Guard.poll();
      table.write(flat(row));
    }
    pieces.finish();
  }

  @Override
  public boolean fits(Value value) {
    if (table == null) {
      return true;
    }
    DataRecord row = Columns.rowOf(value);
    return table.columns().unknownKeyIn(row.keys()) == null && table.misfitIn(row) < 0;
  }

  @Override
  public List<String> columns() {
    return table == null ? List.of() : table.columns().names().names();
  }

  @Override
  public long bufferedBytes() {
    return table == null ? heldBytes : table.bufferedBytes();
  }

  @Override
  public void write(Value value) throws IOException {
    DataRecord row = Columns.rowOf(value);
    DataRecord flat = flat(row);
    rows++;
    if (table != null) {
      requireFit(table, row);
      table.write(flat);
      return;
    }
    learnFrom(row);
    held.add(flat);
    for (int i = 0; i < flat.size(); i++) {
      heldBytes += VALUE_BYTES + (flat.value(i) instanceof StringValue s ? s.value().length() : 0);
    }
    if (held.size() == FIRST_ROWS || heldBytes >= FIRST_BYTES) {
      table();
    }
  }

  /** Flushes only finished row groups, since no row is readable before the footer anyway. */
  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void finish() throws IOException {
    table().finish();
    out.flush();
  }

  private void learnFrom(DataRecord row) {
    fixedOrder |= row.keys().isFixed();
    for (int i = 0; i < row.size(); i++) {
      kinds.merge(row.keys().name(i), ColumnKind.of(row.value(i)), ColumnKind::and);
    }
  }

  /** Fixes the schema on the first call, and writes the buffered rows. */
  private ParquetRowWriter table() throws IOException {
    if (table != null) {
      return table;
    }
    if (kinds.isEmpty()) {
      // A Parquet schema needs at least one column.
      List<String> known = ifNoRows.isEmpty() && original != null ? original.names() : ifNoRows;
      List<String> stated = known.isEmpty() ? List.of("value") : known;
      stated.forEach(name -> kinds.put(name, ColumnKind.NULLS));
      fixedOrder = true;
    }
    if (original != null) {
      kinds.replaceAll(original::kindFor);
    }
    List<String> names = new ArrayList<>(kinds.keySet());
    if (!fixedOrder) {
      names.sort(Order::compareText);
    }
    ParquetRowWriter fixed =
        new ParquetRowWriter(names, names.stream().map(kinds::get).toList(), out);
    table = fixed;
    for (DataRecord row : held) {
      fixed.write(row);
    }
    held.clear();
    return fixed;
  }

  private void requireFit(ParquetRowWriter fixed, DataRecord row) {
    fixed.columns().requireRoomFor(row, rows);
    int misfit = fixed.misfitIn(row);
    if (misfit >= 0) {
      String name = row.keys().name(misfit);
      String holds = kinds.getOrDefault(name, ColumnKind.NULLS).holds;
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              ("row " + rows + " has " + Printer.brief(row.value(misfit)) + " under ")
                  + (Printer.quoted(name) + ", a column that holds " + holds))
          .with(
              Note.HELP,
              "`target` learns the columns from all rows, and `rolling` starts a new file");
    }
  }

  /** The row with its lists and maps as JSON text. */
  private static DataRecord flat(DataRecord row) {
    Value[] cells = new Value[row.size()];
    for (int i = 0; i < cells.length; i++) {
      Value cell = row.value(i);
      boolean nested = cell instanceof DataRecord || cell instanceof ListValue;
      cells[i] = nested ? new StringValue(JsonText.compact(cell)) : cell;
    }
    return new DataRecord(row.keys(), cells);
  }
}
