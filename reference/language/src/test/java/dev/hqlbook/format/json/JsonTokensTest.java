package dev.hqlbook.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds {@link JsonTokens} to Jackson's own parser. A failure after an upgrade means that the
 * protected members which it uses have changed their meaning.
 */
class JsonTokensTest {
  /** Longer than Jackson's buffer, with strings that do and do not qualify for the shortcut. */
  private static final byte[] TEXT =
      """
      {"": "", "pier": "north quay", "note": "a \\"wet\\" day\\n", "crew": ["Zoë", "波", 4.5]}
      "a string that is a document" ["\\u00e9", "12345678", "123456789", true]
      """
          .repeat(80)
          .getBytes(UTF_8);

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 61, 1 << 16})
  void readsStringsAsJacksonDoes(int bytesPerRead) throws IOException {
    try (JsonParser stock = new JsonFactory().createParser(TEXT);
        JsonTokens ours = JsonTokens.of(trickling(bytesPerRead))) {
      while (stock.nextToken() != null) {
        assertEquals(stock.currentToken(), ours.nextToken());
        if (stock.hasToken(JsonToken.VALUE_STRING)) {
          assertEquals(stock.getText(), ours.string(null).text());
          assertEquals(stock.currentLocation().getByteOffset(), ours.consumed());
        }
      }
      assertNull(ours.nextToken());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 61, 1 << 16})
  void skipsStringsAsJacksonDoes(int bytesPerRead) throws IOException {
    try (JsonParser stock = new JsonFactory().createParser(TEXT);
        JsonTokens ours = JsonTokens.of(trickling(bytesPerRead))) {
      while (stock.nextToken() != null) {
        assertEquals(stock.currentToken(), ours.nextToken());
        assertEquals(stock.currentLocation().getByteOffset(), ours.consumed());
      }
      assertNull(ours.nextToken());
    }
  }

  private static InputStream trickling(int bytesPerRead) {
    return new ByteArrayInputStream(TEXT) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, bytesPerRead));
      }
    };
  }
}
