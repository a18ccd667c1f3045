package dev.hqlbook.format.parquet;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes Apache Parquet, as {@code book/io/formats-parquet.md} specifies. */
public final class ParquetProvider implements FormatProvider {
  /** The file that is being rewritten, if one is. */
  private final ParquetPieceWriter.@Nullable Original original;

  /** Called by {@link java.util.ServiceLoader}. */
  public ParquetProvider() {
    this(null);
  }

  private ParquetProvider(ParquetPieceWriter.@Nullable Original original) {
    this.original = original;
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public Cursor open(FormatInput input, Options options) {
    return ParquetRowReader.open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out, Options options, Rows rows)
      throws IOException {
    Value whole = Some.unwrap(value);
    new ParquetPieceWriter(out, original, rows.withColumns(Columns.statedBy(whole)))
        .writeAll(Columns.rowsOf(whole));
  }

  @Override
  public DocumentWriter pieces(OutputStream out, Options options, Rows rows) {
    return new ParquetPieceWriter(out, original, rows);
  }

  @Override
  public FormatProvider rewriting(FormatInput old, Options options) {
    return new ParquetProvider(
        new ParquetPieceWriter.Original(old.origin(), ParquetRowReader.schemaOf(old)));
  }
}
