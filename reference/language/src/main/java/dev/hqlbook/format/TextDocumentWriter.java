package dev.hqlbook.format;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Buffers the documents of a text format, and writes them in batches of whole documents. */
public abstract class TextDocumentWriter implements DocumentWriter {
  public final Utf8Output text = new Utf8Output();
  private final OutputStream out;

  public TextDocumentWriter(OutputStream out) {
    this.out = out;
  }

  /**
   * Puts a piece, with its line feed. A lazy value must be run before the first byte is put, since
   * running it may wait for input, and so flush this writer.
   */
  public abstract void put(Value value);

  /** A writer whose pieces do not depend on each other. {@code pieces} gives what puts one. */
  public static TextDocumentWriter independent(
      OutputStream out, Function<Utf8Output, Consumer<Value>> pieces) {
    return new TextDocumentWriter(out) {
      private final Consumer<Value> piece = pieces.apply(text);

      @Override
      public void put(Value value) {
        piece.accept(value);
      }

      @Override
      protected TextDocumentWriter sibling() {
        return independent(OutputStream.nullOutputStream(), pieces);
      }
    };
  }

  /** A writer that would put the same pieces as this one from now on, or null. */
  protected @Nullable TextDocumentWriter sibling() {
    return null;
  }

  /** Hears that so many pieces of a sibling were written. */
  protected void countSiblings(int pieces) {}

  @Override
  public final @Nullable Fold encoder() {
    TextDocumentWriter sibling = sibling();
    return sibling == null ? null : EncodedPieces.encoder(this, sibling);
  }

  @Override
  public final void write(Value value) throws IOException {
    if (value instanceof EncodedPieces pieces) {
      writeAll(pieces);
      return;
    }
    int whole = text.size();
    try {
      put(value);
    } catch (RuntimeException | Error e) {
      text.cutTo(Math.min(whole, text.size()));
      throw e;
    }
    if (text.size() >= Utf8Output.BATCH_BYTES) {
      text.moveTo(out);
    }
  }

  private void writeAll(EncodedPieces pieces) throws IOException {
    if (!pieces.writer.equals(this)) {
      throw new Encoded.Stale();
    }
    countSiblings(pieces.count);
    int from = 0;
    for (int i = 0; i < pieces.count; i++) {
      int to = pieces.ends[i];
      boolean fills = text.size() + to - from >= Utf8Output.BATCH_BYTES;
      if (fills || i == pieces.count - 1) {
        text.put(pieces.text, from, to);
        from = to;
      }
      if (fills) {
        text.moveTo(out);
      }
    }
  }

  @Override
  public final long bufferedBytes() {
    return text.capacity();
  }

  @Override
  public final void flush() throws IOException {
    text.moveTo(out);
    text.shrink();
    out.flush();
  }

  @Override
  public void finish() throws IOException {
    flush();
  }
}
