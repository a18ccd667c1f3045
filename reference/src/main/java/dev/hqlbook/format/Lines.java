package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;

/** The {@code Lines} format: one string per line ({@code book/io/formats-text.md}). */
final class Lines extends PlainText {
  Lines() {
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
  Cursor open(Input input) {
    Utf8Input text = input.text(Utf8Input.LineEnds.LF);
    return () -> text.nextLine() ? new StringValue(text.lineText()) : null;
  }

  @Override
  Original original(Format readAs, String origin, byte[] utf8) {
    return new LinesOriginal(this, origin, utf8);
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    return putLines(elementsOf(value), out);
  }
}
