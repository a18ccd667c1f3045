package dev.hqlbook.format;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** The cursor over an input. It starts the decoder lazily, and closes both at the end. */
final class DecodingCursor implements Cursor {
  private final Format format;
  private final FormatInput input;
  private @Nullable Cursor documents;
  private boolean closed;

  DecodingCursor(Format format, FormatInput input) {
    this.format = format;
    this.input = input;
  }

  @Override
  public @Nullable Value next() {
    if (closed) {
      return null;
    }
    Value document = documents().next();
    if (document == null) {
      close();
    }
    return document;
  }

  @Override
  public @Nullable Part nextPart() {
    return documents().nextPart();
  }

  private Cursor documents() {
    if (documents == null) {
      documents = format.open(input);
    }
    return documents;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      if (documents != null) {
        documents.close();
      }
      input.close();
    }
  }
}
