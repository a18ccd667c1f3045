package dev.hqlbook.format.json;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON value on each line ({@code book/io/formats-json.md}). One parser reads all lines,
 * but is fed one at a time.
 */
final class JsonLineDocuments implements Cursor {
  private final Utf8Input text;
  private final Shapes shapes;
  private JsonReader reader;

  /** The position of the next byte for the parser, and how many it has had in all. */
  private long feeding;

  private long fed;

  private JsonLineDocuments(Utf8Input text, Shapes shapes) {
    this.text = text;
    this.shapes = shapes;
    this.reader = new JsonReader(new CurrentLine(), shapes, this::lineBytes);
  }

  static ParallelDecoding.Codec codec(FormatInput input) {
    KeyHint hint = KeyHint.of(input);
    return () -> {
      Shapes shapes = new Shapes(hint);
      return text -> new JsonLineDocuments(text, shapes);
    };
  }

  @Override
  public @Nullable Value next() {
    while (true) {
      try {
        if (!text.nextLine()) {
          return null;
        }
        feeding = text.keptFrom();
        if (!isBlankFrom(feeding)) {
          return document();
        }
      } catch (Failure failure) {
        text.recover(failure, text.keptFrom());
        reader.close();
        reader = new JsonReader(new CurrentLine(), shapes, this::lineBytes);
        fed = 0;
      }
    }
  }

  @Override
  public long line() {
    return text.lineAt(text.keptFrom());
  }

  @Override
  public void close() {
    reader.close();
  }

  private @Nullable Value document() {
    try {
      Value document = reader.next();
      long end = feeding - (fed - reader.consumed());
      if (!isBlankFrom(end)) {
        Failure failure = notJson("more follows the value on its line");
        throw text.byteAt(end) == '\r'
            ? failure.with(Note.HELP, "a lone CR ends no line; `Json` takes it for white space")
            : failure;
      }
      return document;
    } catch (DataLimit.Exceeded e) {
      throw e.limit.at(text.origin(), text.lineAt(text.keptFrom()));
    } catch (IOException e) {
      JsonSyntaxError fault = JsonSyntaxError.in(lineBytes());
      Failure failure = notJson(fault.detail());
      String line = text.lineText().strip();
      throw line.equals("{") || line.equals("[")
          ? failure.with(Note.HELP, "a value that spans lines is read with `Json`")
          : failure;
    }
  }

  private Failure notJson(String detail) {
    return text.malformed("not JSON at line " + text.lineAt(text.keptFrom()) + ": " + detail);
  }

  private boolean isBlankFrom(long position) {
    for (long at = position; at < text.position(); at++) {
      byte unit = text.byteAt(at);
      if (unit != '\n' && unit != ' ' && unit != '\r' && unit != '\t') {
        return false;
      }
    }
    return true;
  }

  private byte[] lineBytes() {
    return text.bytes(text.keptFrom(), text.position());
  }

  /** The parser's input. It reports the end of input if a value runs past its line. */
  private final class CurrentLine extends ArrayInputStream {
    @Override
    public int read(byte[] into, int offset, int length) {
      int count = (int) Math.min(length, text.position() - feeding);
      text.copy(feeding, into, offset, count);
      feeding += count;
      fed += count;
      return count == 0 ? -1 : count;
    }
  }
}
