package dev.hqlbook.format.json;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;

/** Encodes a value as a JSON string, for messages, templates and nested cells. */
public final class JsonText {
  private JsonText() {}

  /** The text of a value for which a table has no type: a scalar's own, or else compact JSON. */
  public static String ofCell(Value data) {
    return data instanceof Scalar scalar ? scalar.text() : compact(data);
  }

  /** One line with no spaces. */
  public static String compact(Value value) {
    Utf8Output text = new Utf8Output();
    new JsonWriter(text).putCompact(Data.of(value));
    return text.toString();
  }
}
