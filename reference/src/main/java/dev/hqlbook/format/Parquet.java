package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;

/** Apache Parquet. This class names nothing of the library, which so loads only when it is used. */
final class Parquet extends Format {
  Parquet() {
    super("Parquet");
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
    ParquetPieces.writeWhole(value, out);
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return ParquetPieces.open(out);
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
