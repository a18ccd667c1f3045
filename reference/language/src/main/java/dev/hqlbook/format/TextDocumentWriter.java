package dev.hqlbook.format;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;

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

  @Override
  public final void write(Value value) throws IOException {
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
