package dev.hqlbook.format.text;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** The {@code Lines} format: one string per line ({@code book/io/formats-text.md}). */
public final class LinesFormat extends TextFormat {
  public LinesFormat() {
    super("Lines", true);
  }

  @Override
  public boolean isOneDocument() {
    return false;
  }

  @Override
  public boolean acceptsAnyLine() {
    return true;
  }

  @Override
  public Cursor open(FormatInput input) {
    Utf8Input text = input.text(Utf8Input.LineEnds.LF);
    return input.partBytes() == 0
        ? lines(text)
        : ParallelDecoding.decode(input, text, () -> LinesFormat::lines);
  }

  private static Cursor lines(Utf8Input text) {
    return new Cursor() {
      @Override
      public @Nullable Value next() {
        return text.nextLine() ? new StringValue(text.lineText()) : null;
      }

      @Override
      public long line() {
        return text.lineAt(text.keptFrom());
      }
    };
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new LinesOriginal(this, origin, utf8);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    return putLines(elementsOf(value), out);
  }
}
