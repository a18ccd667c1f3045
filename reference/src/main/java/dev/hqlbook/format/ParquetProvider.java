package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes Apache Parquet, as {@code book/io/formats-parquet.md} specifies. */
public final class ParquetProvider implements FormatProvider {
  /** The schema of the file that is being rewritten, if one is. */
  private final @Nullable ParquetOriginal original;

  /** Called by {@link java.util.ServiceLoader}. */
  public ParquetProvider() {
    this(null);
  }

  private ParquetProvider(@Nullable ParquetOriginal original) {
    this.original = original;
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public Cursor open(Input input) {
    return ParquetDocuments.open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out) throws IOException {
    ParquetPieces.writeWhole(value, original, out);
  }

  @Override
  public PieceWriter pieces(OutputStream out, List<String> columns) {
    return ParquetPieces.open(out, original, columns);
  }

  @Override
  public FormatProvider rewriting(Input old) {
    return new ParquetProvider(ParquetOriginal.of(old));
  }
}
