package dev.hqlbook.conformance.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** The protocol's lines, for both of its sides. Lines are given without their line feed. */
public final class Packets {
  /** The version that every line carries. */
  public static final int VERSION = 1;

  /** The most bytes in a line, either way. */
  public static final int LIMIT = 16 << 20;

  private static final int QUOTED = 200;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Packets() {}

  /** The line's value, if it is one JSON text in UTF-8, nested at most 1,000 deep. */
  public static Optional<JsonNode> parse(byte[] line) {
    try {
      // Given bytes, Jackson would guess at UTF-16 and let overlong sequences through.
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line)).toString();
      return Optional.of(JSON.readTree(text)).filter(value -> !value.isMissingNode());
    } catch (CharacterCodingException | JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Whether a request or reply is of our version. */
  public static boolean hasOurVersion(JsonNode packet) {
    return isInteger(packet.path("version"), VERSION);
  }

  /** A program's answer of success. */
  public static byte[] success(JsonNode id, JsonNode data) throws JsonProcessingException {
    return JSON.writeValueAsBytes(envelope(id).put("ok", true).set("data", data));
  }

  /** A program's answer of failure. */
  public static byte[] refusal(JsonNode id, String error) throws JsonProcessingException {
    return JSON.writeValueAsBytes(envelope(id).put("ok", false).put("error", error));
  }

  static byte[] request(long id, String operation, Object payload) throws JsonProcessingException {
    ObjectNode request = envelope(JSON.getNodeFactory().numberNode(id)).put("operation", operation);
    return JSON.writeValueAsBytes(request.putPOJO("payload", payload));
  }

  /** What a line means as the reply to the request of this id. */
  public static Reply reply(byte[] line, long id) {
    JsonNode reply = parse(line).orElse(null);
    if (reply == null) {
      return invalid("is not JSON", line);
    }
    if (!hasOurVersion(reply)) {
      return invalid("lacks \"version\": " + VERSION, line);
    }
    if (!isInteger(reply.path("request_id"), id)) {
      return invalid("lacks \"request_id\": " + id, line);
    }
    JsonNode ok = reply.path("ok");
    if (!ok.isBoolean()) {
      return invalid("lacks \"ok\": true or false", line);
    }
    if (ok.booleanValue()) {
      return reply.has("data") ? new Reply.Ok(reply.get("data")) : invalid("lacks \"data\"", line);
    }
    return reply.path("error").isTextual()
        ? new Reply.Refused(reply.get("error").textValue())
        : invalid("lacks a string \"error\"", line);
  }

  private static ObjectNode envelope(JsonNode id) {
    return JSON.createObjectNode().put("version", VERSION).set("request_id", id);
  }

  private static boolean isInteger(JsonNode value, long wanted) {
    return value.isIntegralNumber() && value.canConvertToLong() && value.longValue() == wanted;
  }

  private static Reply invalid(String fault, byte[] line) {
    String start = new String(line, 0, Math.min(line.length, QUOTED), UTF_8);
    String quote = start.isBlank() ? "a blank line" : start + (line.length > QUOTED ? "..." : "");
    return new Reply.Failed(PortError.INVALID_PROTOCOL, "the reply " + fault + ": " + quote);
  }
}
