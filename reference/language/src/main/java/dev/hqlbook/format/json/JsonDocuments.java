package dev.hqlbook.format.json;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the top-level values of a JSON text ({@code book/io/formats-json.md}). */
final class JsonDocuments implements Cursor {
  private final Utf8Input text;
  private final Shapes shapes;
  private JsonReader reader;

  /** The position at which the reader started. */
  private long start;

  /** Whether the kept text is that of the document last given. */
  private boolean given;

  private JsonDocuments(Utf8Input text, Shapes shapes) {
    this.text = text;
    this.shapes = shapes;
    this.reader = new JsonReader(text, shapes, this::documentText);
  }

  static ParallelDecoding.Codec codec(FormatInput input) {
    KeyHint hint = KeyHint.of(input);
    return new ParallelDecoding.Codec() {
      @Override
      public ParallelDecoding.Decoder newDecoder() {
        Shapes shapes = new Shapes(hint);
        return text -> new JsonDocuments(text, shapes);
      }

      /** Whether indented or not, a document that is a map or a list opens in the first column. */
      @Override
      public int cut(byte[] bytes, int length) {
        int at = Math.max(0, length - 1);
        while (at > 0 && !(bytes[at - 1] == '\n' && (bytes[at] == '{' || bytes[at] == '['))) {
          at--;
        }
        return at;
      }
    };
  }

  @Override
  public @Nullable Value next() {
    while (true) {
      try {
        return document();
      } catch (Failure failure) {
        recover(failure);
      }
    }
  }

  /** Skips a malformed document: its first line, and the following lines that belong to it. */
  private void recover(Failure failure) {
    long first = documentStart();
    boolean opens = first < text.position() && "{[".indexOf(text.byteAt(first)) >= 0;
    long column = opens ? text.columnAt(first) : 0;
    text.recover(failure, first);
    while (opens && continues(column)) {
      text.skipLine();
    }
    reader.close();
    reader = new JsonReader(text, shapes, this::documentText);
    start = text.position();
  }

  /**
   * Skips the next indent, and returns whether that line continues a document at {@code column}.
   */
  private boolean continues(long column) {
    long own = 1;
    for (; text.peek() == ' ' || text.peek() == '\t'; own++) {
      text.skipByte();
    }
    return own > column || "\r\n\",]}".indexOf(text.peek()) >= 0;
  }

  private @Nullable Value document() {
    try {
      if (given) {
        given = false;
        text.keepFrom(consumed());
      }
      Value document = reader.next();
      given = document != null;
      return document;
    } catch (DataLimit.Exceeded e) {
      throw e.limit.at(text.origin(), text.lineAt(consumed() - 1));
    } catch (IOException notJson) {
      JsonSyntaxError fault;
      do {
        fault = JsonSyntaxError.in(text.bytes(text.keptFrom(), text.position()));
      } while (fault.mayGoOn() && text.skipSome());
      long at = text.keptFrom() + fault.offset();
      long firstLine = text.lineAt(documentStart());
      long line = text.lineAt(at);
      // A truncated line is detected on a later one, so name the document that is skipped.
      String within =
          text.recovers() && firstLine < line
              ? ", in the document that starts at line " + firstLine
              : "";
      String place = "line " + line + ", column " + text.columnAt(at);
      throw text.malformed("not JSON at " + place + ": " + fault.detail() + within);
    }
  }

  /** The position of the current document's first byte. */
  private long documentStart() {
    long first = text.keptFrom();
    while (first < text.position() && " \t\r\n".indexOf(text.byteAt(first)) >= 0) {
      first++;
    }
    return first;
  }

  @Override
  public long line() {
    return text.lineAt(documentStart());
  }

  @Override
  public void close() {
    reader.close();
  }

  private byte[] documentText() {
    return text.bytes(text.keptFrom(), consumed());
  }

  private long consumed() {
    return start + reader.consumed();
  }
}
