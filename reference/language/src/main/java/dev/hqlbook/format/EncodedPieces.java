package dev.hqlbook.format;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Fold;
import java.util.Arrays;

/** Encoded text. The ends of the pieces are kept, so that the writer's batches are the same too. */
final class EncodedPieces implements Encoded {
  final TextDocumentWriter writer;
  final Utf8Output text;
  int[] ends = new int[256];
  int count;

  private EncodedPieces(TextDocumentWriter writer, Utf8Output text) {
    this.writer = writer;
    this.text = text;
  }

  /** A fold from values to their pieces, which {@code sibling} encodes for {@code writer}. */
  static Fold encoder(TextDocumentWriter writer, TextDocumentWriter sibling) {
    EncodedPieces pieces = new EncodedPieces(writer, sibling.text);
    return Fold.of(
        value -> {
          sibling.put(value);
          pieces.endPiece();
          return true;
        },
        () -> pieces);
  }

  private void endPiece() {
    Encoded.requireRoom(text.size());
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
    }
    ends[count++] = text.size();
  }
}
