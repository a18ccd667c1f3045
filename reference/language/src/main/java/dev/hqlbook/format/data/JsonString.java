package dev.hqlbook.format.data;

import dev.hqlbook.value.StringValue;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The bytes of a JSON string with no escapes, which the JSON writer copies without decoding. */
public final class JsonString implements StringValue.Lazy {
  private final byte[] bytes;

  private JsonString(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes over valid UTF-8 with no quote, backslash or character below the space. */
  public static StringValue of(byte[] bytes) {
    return new StringValue(new JsonString(bytes));
  }

  /** The bytes of a string that is not decoded yet, or null. The caller must not change them. */
  public static byte @Nullable [] bytesOf(StringValue string) {
    JsonString json = string.undecoded(JsonString.class);
    return json == null ? null : json.bytes;
  }

  @Override
  public String decode() {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
