package dev.hqlbook.format.parquet;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes Apache Parquet, as {@code book/io/formats-parquet.md} specifies. */
public final class ParquetProvider implements FormatProvider {
  /** The schema of the file that is being rewritten, if one is. */
  private final @Nullable OriginalSchema original;

  /** Called by {@link java.util.ServiceLoader}. */
  public ParquetProvider() {
    this(null);
  }

  private ParquetProvider(@Nullable OriginalSchema original) {
    this.original = original;
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public Cursor open(FormatInput input) {
    return ParquetRowReader.open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out) throws IOException {
    ParquetPieceWriter.writeWhole(value, original, out);
  }

  @Override
  public DocumentWriter pieces(OutputStream out, List<String> columns) {
    return ParquetPieceWriter.open(out, original, columns);
  }

  @Override
  public FormatProvider rewriting(FormatInput old) {
    return new ParquetProvider(OriginalSchema.of(old));
  }
}
