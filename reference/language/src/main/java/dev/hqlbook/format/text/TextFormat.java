package dev.hqlbook.format.text;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.TextDocumentWriter;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.util.List;

/**
 * The {@code Text} and {@code Hql} formats ({@code book/io/formats-text.md}). They read as one
 * string, and write values as they print.
 */
public class TextFormat extends Format {
  private final boolean bareStrings;

  public TextFormat(String name, boolean bareStrings) {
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
  public Cursor open(FormatInput input) {
    String all = input.text(Utf8Input.LineEnds.LF).readAll();
    Guard.requireCharacters(all.length());
    return Cursor.over(List.<Value>of(new StringValue(all)).iterator());
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new TextOriginal(this, origin, utf8);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    if (bareStrings && value instanceof Elements table && !table.columns().isEmpty()) {
      new AlignedTable(table, cell -> cell.replaceAll("\\R|\t", " ")).putWithSpaces(out);
    } else {
      out.put(piece(value));
    }
    return true;
  }

  @Override
  public final DocumentWriter writer(OutputStream out) {
    return TextDocumentWriter.independent(
        out,
        text ->
            value -> {
              text.put(piece(value));
              text.put('\n');
            });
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
