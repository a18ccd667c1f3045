package dev.hqlbook.format.json;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.data.TagCheck;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.util.List;

/** The {@code JsonLines} format: one JSON value per line ({@code book/io/formats-json.md}). */
public final class JsonLinesFormat extends Format {
  public JsonLinesFormat() {
    super("JsonLines");
  }

  @Override
  public Cursor open(FormatInput input) {
    return ParallelDecoding.decode(
        input, input.text(Utf8Input.LineEnds.LF), JsonLineDocuments.codec(input));
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new JsonOriginal(this, origin, utf8);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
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
  public DocumentWriter writer(OutputStream out) {
    return JsonFormat.compactLines(out);
  }
}
