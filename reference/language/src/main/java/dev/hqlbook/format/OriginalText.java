package dev.hqlbook.format;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * The parsed text of a file that is about to be rewritten ({@code book/io/rewriting.md}). It writes
 * new documents in the old layout, so whatever the program did not change keeps its bytes.
 */
public interface OriginalText {
  /** The documents of the old text. */
  List<Value> documents();

  /** Writes the whole new text. Given the old documents, it reproduces the old text. */
  void write(List<Value> documents, Utf8Output out);

  /**
   * The documents that {@code target} makes of a value: its elements, as suits a file of rows.
   *
   * @param sequence whether its type is Seq, as that of {@code source} is
   */
  default List<Value> documentsOf(Value whole, boolean sequence) {
    return Format.elementsOf(whole);
  }

  /** A writer of pieces after a text that {@link #write} has put, in the format of that write. */
  default DocumentWriter piecesAfter(Format format, FormatInput written, OutputStream out)
      throws IOException {
    return format.appendingWriter(written, out);
  }
}
