package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Apache Parquet. This class names nothing of the library, which so loads only when it is used. */
final class Parquet extends Format {
  /** The columns to write if no row comes. */
  private final List<String> columns;

  /** The columns of the file that is being rewritten, if one is. */
  private final @Nullable ParquetOriginal original;

  Parquet(List<String> columns) {
    this(columns, null);
  }

  private Parquet(List<String> columns, @Nullable ParquetOriginal original) {
    super("Parquet");
    this.original = original;
    this.columns = columns;
  }

  @Override
  public Format forTable(List<String> names) {
    return new Parquet(names, original);
  }

  /** This format, for a write over {@code old} that changes no column's type unasked. */
  Parquet over(Input old) {
    return new Parquet(columns, ParquetOriginal.of(old));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parquet;
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }

  @Override
  public boolean isBinary() {
    return true;
  }

  @Override
  Cursor open(Input input) {
    return ParquetDocuments.open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out) throws IOException {
    ParquetPieces.writeWhole(value, original, out);
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return ParquetPieces.open(out, original, columns);
  }

  @Override
  public PieceWriter piecesAfter(Input existing, OutputStream out) {
    existing.close();
    throw new Failure(
        Kind.INVALID_ARGUMENT, existing.origin() + ": a Parquet file cannot be appended to");
  }

  @Override
  public Function<Value, String> pieceTexts() {
    throw notText();
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    throw notText();
  }

  private static Failure notText() {
    return new Failure(
        Kind.INVALID_ARGUMENT, "Parquet is not text; write it to a file with `target` or `sink`");
  }
}
