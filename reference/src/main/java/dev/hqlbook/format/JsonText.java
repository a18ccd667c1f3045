package dev.hqlbook.format;

import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;

/** Values as JSON in a string, for messages. */
public final class JsonText {
  private JsonText() {}

  /** One line with no spaces. */
  public static String compact(Value value) {
    Utf8Output text = new Utf8Output();
    new JsonWriter(text).putCompact(Data.of(value));
    return text.toString();
  }
}
