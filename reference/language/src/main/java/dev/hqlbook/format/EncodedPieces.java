package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Opaque;
import java.util.Arrays;

/**
 * Pieces that another thread has encoded for one writer, which takes them as if it had been given
 * their values. The ends of the pieces are kept, so that its batches are the same too.
 */
public final class EncodedPieces implements Opaque {
  /** A stretch that expands past this is given up, and then written without being held. */
  private static final int MOST_BYTES = 1 << 27;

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
    if (text.size() > MOST_BYTES) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a part has too many bytes");
    }
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
    }
    ends[count++] = text.size();
  }

  @Override
  public String show() {
    return "<pieces>";
  }

  /** Thrown, with nothing written, when a sink has changed its writer since they were encoded. */
  public static final class Stale extends RuntimeException {}
}
