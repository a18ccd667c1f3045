package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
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
      return null;
    }
    String key = input.nameKey();
    return key == null ? document : named(document, key);
  }

  /** The record with the input's name added, which never replaces a value of its own. */
  private Value named(Value document, String key) {
    if (document instanceof Mapping record && record.get(new StringValue(key)) == null) {
      return record.with(new StringValue(key), new StringValue(input.origin()));
    }
    String why =
        document instanceof Mapping
            ? "a record already has the key " + Printer.quoted(key) + "; give another `name_key`"
            : "`name_key` needs records, not " + Printer.brief(document);
    throw new Failure(Kind.SHAPE_MISMATCH, input.origin() + ": " + why);
  }

  @Override
  public @Nullable Part nextPart() {
    Part part = documents().nextPart();
    String key = input.nameKey();
    return part == null || key == null ? part : part.mapped(document -> named(document, key));
  }

  @Override
  public long line() {
    return documents == null ? 0 : documents.line();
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
