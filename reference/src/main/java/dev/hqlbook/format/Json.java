package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Json} format: values separated by any white space ({@code book/io/formats-json.md}).
 */
public final class Json extends Format {
  Json() {
    super("Json");
  }

  /** A closing bracket ends a document with no line feed after it. */
  @Override
  public boolean canEndWith(int lastByte) {
    return lastByte == '\n' || lastByte == '}' || lastByte == ']';
  }

  @Override
  public boolean hasCompactForm() {
    return true;
  }

  @Override
  Cursor open(Input input) {
    return Blocks.decode(input, input.text(Utf8Input.LineEnds.LF), JsonDocuments.codec(input));
  }

  @Override
  Original original(Format readAs, String origin, byte[] utf8) {
    return new JsonOriginal(this, origin, utf8);
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    new JsonWriter(out).putIndented(Data.of(value), 0);
    return true;
  }

  @Override
  @Nullable String omission(int count) {
    return null;
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return compactLines(out);
  }

  /** A writer of each value as compact JSON on a line of its own. */
  static PieceWriter compactLines(OutputStream out) {
    return new TextPieces(out) {
      private final JsonWriter json = new JsonWriter(text);

      @Override
      void put(Value value) {
        json.putCompact(Data.of(value));
        text.put('\n');
      }
    };
  }

  @Override
  public PieceWriter indentedPieces(OutputStream out) {
    return new TextPieces(out) {
      @Override
      void put(Value value) {
        whole(value, text);
        text.put('\n');
      }
    };
  }

  /** A writer of one array with no white space, which is valid once it is finished. */
  public PieceWriter arrayPieces(OutputStream out) {
    return new TextPieces(out) {
      private final JsonWriter json = new JsonWriter(text);
      private boolean begun;

      @Override
      void put(Value value) {
        Value data = Data.of(value);
        text.put(begun ? ',' : '[');
        json.putCompact(data);
        begun = true;
      }

      @Override
      public void finish() throws IOException {
        text.put(begun ? "]" : "[]");
        flush();
      }
    };
  }
}
