package dev.hqlbook.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the byte ranges of the values in a valid JSON text, one level of nesting at a time. */
final class JsonSpans {
  /**
   * A document, or a member of a list or map, by byte offsets.
   *
   * @param key its key in a map, and otherwise empty
   * @param start where its key starts, or with none its value
   */
  record Member(String key, int start, int valueStart, int end) {}

  private JsonSpans() {}

  /** The first documents. What follows them need not be valid. */
  static List<Member> documents(byte[] json, int count) {
    return scan(json, 0, json.length, false, count);
  }

  /** The members of a value that is a list or a map. */
  static List<Member> members(byte[] json, Member container) {
    return scan(json, container.valueStart, container.end, true, Integer.MAX_VALUE);
  }

  private static List<Member> scan(byte[] json, int from, int to, boolean inside, int most) {
    List<Member> members = new ArrayList<>();
    try (JsonParser parser = JsonTokens.of(new ByteArrayInputStream(json, from, to - from))) {
      if (inside) {
        parser.nextToken();
      }
      while (members.size() < most) {
        JsonToken token = parser.nextToken();
        if (token == null || token.isStructEnd()) {
          break;
        }
        int start = from + tokenStart(parser);
        String key = token == JsonToken.FIELD_NAME ? parser.currentName() : "";
        if (token == JsonToken.FIELD_NAME) {
          parser.nextToken();
        }
        int valueStart = from + tokenStart(parser);
        members.add(new Member(key, start, valueStart, from + valueEnd(parser)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return members;
  }

  private static int tokenStart(JsonParser parser) {
    return (int) parser.currentTokenLocation().getByteOffset();
  }

  private static int valueEnd(JsonParser parser) throws IOException {
    // After a number that is a document, Jackson has also moved past one white space.
    if (parser.currentToken().isNumeric()) {
      return tokenStart(parser) + parser.getTextLength();
    }
    parser.skipChildren().finishToken();
    return (int) parser.currentLocation().getByteOffset();
  }
}
