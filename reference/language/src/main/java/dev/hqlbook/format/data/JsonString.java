package dev.hqlbook.format.data;

import dev.hqlbook.value.StringValue;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A JSON string with no escapes, whose bytes the JSON writer copies without decoding them. */
public final class JsonString extends StringValue {
  private final byte[] bytes;

  private JsonString(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes over valid UTF-8 with no quote, backslash or character below the space. */
  public static StringValue of(byte[] bytes) {
    return new JsonString(bytes);
  }

  /** The bytes that a string was read from, or null. The caller must not change them. */
  public static byte @Nullable [] bytesOf(StringValue string) {
    return string instanceof JsonString json ? json.bytes : null;
  }

  @Override
  protected String decode() {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
