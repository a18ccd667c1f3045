package dev.hqlbook.format;

import dev.hqlbook.host.Guard;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.util.List;

/**
 * The {@code Text} and {@code Hql} formats ({@code book/io/formats-text.md}). They read as one
 * string, and write values as they print.
 */
class PlainText extends Format {
  private final boolean bareStrings;

  PlainText(String name, boolean bareStrings) {
    super(name);
    this.bareStrings = bareStrings;
  }

  @Override
  public final boolean givesStrings() {
    return true;
  }

  @Override
  public boolean isOneDocument() {
    return true;
  }

  @Override
  Cursor open(Input input) {
    String all = input.text(Utf8Input.LineEnds.LF).readAll();
    Guard.requireCharacters(all.length());
    return Cursor.over(List.<Value>of(new StringValue(all)).iterator());
  }

  @Override
  Original original(Format readAs, String origin, byte[] utf8) {
    return new TextOriginal(this, origin, utf8);
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    out.put(piece(value));
    return true;
  }

  @Override
  public final PieceWriter pieces(OutputStream out) {
    return new TextPieces(out) {
      @Override
      void put(Value value) {
        text.put(piece(value));
        text.put('\n');
      }
    };
  }

  String piece(Value value) {
    return bareStrings ? Printer.bare(value) : Printer.of(value);
  }

  /** Puts the piece of each value on a line of its own, and says whether there was any. */
  final boolean putLines(List<Value> values, Utf8Output out) {
    for (int i = 0; i < values.size(); i++) {
      out.put(i > 0 ? "\n" : "");
      out.put(piece(values.get(i)));
    }
    return !values.isEmpty();
  }
}
