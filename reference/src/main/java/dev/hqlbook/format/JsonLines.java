package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.util.List;

/** The {@code JsonLines} format: one JSON value per line ({@code book/io/formats-json.md}). */
final class JsonLines extends Format {
  JsonLines() {
    super("JsonLines");
  }

  @Override
  Cursor open(Input input) {
    return Blocks.decode(input, input.text(Utf8Input.LineEnds.LF), JsonLineDocuments.codec(input));
  }

  @Override
  Original original(Format readAs, String origin, byte[] utf8) {
    return new JsonOriginal(this, origin, utf8);
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    JsonWriter json = new JsonWriter(out);
    TagCheck.refuse(value);
    List<Value> elements = elementsOf(value);
    for (int i = 0; i < elements.size(); i++) {
      out.put(i > 0 ? "\n" : "");
      json.putCompact(Data.of(elements.get(i)));
    }
    return !elements.isEmpty();
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return Json.compactLines(out);
  }
}
