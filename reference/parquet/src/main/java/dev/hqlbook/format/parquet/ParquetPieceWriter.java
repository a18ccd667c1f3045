package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Encoded;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.data.TagCheck;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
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

  /** The name and schema of a file that is being rewritten. */
  record Original(String origin, StructColumn schema) {}

  private final OutputStream out;
  private final @Nullable Original original;
  private final FormatProvider.Rows known;
  private final List<DataRecord> held = new ArrayList<>();
  private long heldBytes;
  private @Nullable ParquetRowWriter table;
  private long rows;

  ParquetPieceWriter(OutputStream out, @Nullable Original original, FormatProvider.Rows known) {
    this.out = out;
    this.original = original;
    this.known = known;
  }

  /** Writes a whole file, with a schema inferred from all its rows. */
  void writeAll(List<DataRecord> all) throws IOException {
    all.forEach(ParquetPieceWriter::refuseNestedTags);
    held.addAll(all);
    table();
    finish();
  }

  @Override
  public boolean fits(Value value) {
    return table == null || table.schema().misfitIn(Columns.rowOf(value)) == null;
  }

  @Override
  public List<String> columns() {
    return table == null ? List.of() : table.schema().names().names().names();
  }

  @Override
  public long bufferedBytes() {
    return table == null ? heldBytes : table.bufferedBytes();
  }

  @Override
  public @Nullable Fold encoder() {
    if (table == null) {
      return null;
    }
    StructColumn schema = table.schema().copy();
    RowTape tape = new RowTape(table);
    return Fold.of(
        value -> {
          DataRecord row = Columns.rowOf(value);
          refuseNestedTags(row);
          if (schema.misfitIn(row) != null) {
            throw new Failure(Kind.SHAPE_MISMATCH, "a row does not fit");
          }
          ParquetRowWriter.shred(schema, row, tape);
          return true;
        },
        () -> tape);
  }

  private void replay(RowTape tape) throws IOException {
    if (!tape.writer.equals(table)) {
      throw new Encoded.Stale();
    }
    Guard.toTheEnd(
        () -> {
          for (; tape.hasRow(); rows++) {
            tape.writer.write(tape);
          }
        });
  }

  @Override
  public void write(Value value) throws IOException {
    if (value instanceof RowTape tape) {
      replay(tape);
      return;
    }
    DataRecord row = Columns.rowOf(value);
    refuseNestedTags(row);
    rows++;
    ParquetRowWriter fixed = table;
    if (fixed != null) {
      requireFit(fixed.schema(), row);
      Guard.toTheEnd(() -> fixed.write(row));
      return;
    }
    held.add(row);
    heldBytes += bytesOf(row);
    if (held.size() == FIRST_ROWS || heldBytes >= FIRST_BYTES) {
      Guard.toTheEnd(this::table);
    }
  }

  /** Flushes only finished row groups, since no row is readable before the footer anyway. */
  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void finish() throws IOException {
    Guard.toTheEnd(() -> table().finish());
    out.flush();
  }

  /** Fixes the schema on the first call, and writes the buffered rows. */
  private ParquetRowWriter table() throws IOException {
    if (table != null) {
      return table;
    }
    Hints hints =
        Hints.ofRows(known.type(), original == null ? null : original.schema, schemaOfSource())
            .andSchemasOf(held);
    StructColumn schema =
        new SchemaInference(original == null ? "" : original.origin, known.prefersDoubles())
            .ofRows(held, known.columns(), hints);
    ParquetRowWriter fixed =
        new ParquetRowWriter(schema, GeoMetadata.entriesFor(schema, hints.stored()), out);
    table = fixed;
    for (DataRecord row : held) {
      Guard.poll();
      fixed.write(row);
    }
    held.clear();
    return fixed;
  }

  /** Rows carry their file's schema. If none came, that of the one file that was read stands in. */
  private @Nullable StructColumn schemaOfSource() {
    boolean wanted = held.isEmpty() && original == null && known.type().equals(Types.DATA);
    FormatInput source = wanted ? known.openSource() : null;
    if (source == null) {
      return null;
    }
    try {
      return ParquetRowReader.schemaOf(source);
    } catch (Failure changedSinceItWasRead) {
      return null;
    } finally {
      source.close();
    }
  }

  private void requireFit(StructColumn schema, DataRecord row) {
    schema.names().requireRoomFor(row, rows);
    Column.Misfit misfit = schema.misfitIn(row);
    if (misfit != null) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              ("row " + rows + " has " + Printer.brief(misfit.value()) + " under ")
                  + (Printer.quoted(misfit.path()) + ", a column that holds " + misfit.holds()))
          .with(
              Note.HELP,
              "`target` learns the columns from all rows, and `rolling` starts a new file");
    }
  }

  private static void refuseNestedTags(DataRecord row) {
    for (int i = 0; i < row.size(); i++) {
      if (row.value(i) instanceof DataRecord || row.value(i) instanceof ListValue) {
        TagCheck.refuseAll(row.value(i));
      }
    }
  }

  private static long bytesOf(Value value) {
    long bytes = VALUE_BYTES;
    if (value instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        bytes += bytesOf(record.value(i));
      }
    } else if (value instanceof ListValue list) {
      for (Value item : list.items()) {
        bytes += bytesOf(item);
      }
    } else if (value instanceof StringValue text) {
      bytes += text.value().length();
    } else if (value instanceof BytesValue octets) {
      bytes += octets.value().length;
    }
    return bytes;
  }
}
