package dev.hqlbook.conformance.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hqlbook.conformance.engine.Engine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortServerTest {
  private static final String HEALTH = "{'version':1,'request_id':2,'operation':'health'}";

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private List<String> serve(Engine engine, String... lines) throws IOException {
    try (engine) {
      byte[] input = (String.join("\n", lines) + "\n").replace('\'', '"').getBytes(UTF_8);
      PortServer.serve(engine, new ByteArrayInputStream(input), out);
    }
    return out.toString(UTF_8).lines().toList();
  }

  private static String request(String operation, String payload) {
    return "{'version':1,'request_id':1,'operation':'%s','payload':%s}"
        .formatted(operation, payload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "fly|{}|unknown_operation",
        "run|{}|invalid_request: in the payload, `arguments` must be an array of strings",
        "run|{'arguments':['a'],'files':{'/a':''}}|invalid_request: in the payload, `files` has",
        "run|{'arguments':[]}|crash: the engine threw",
        "send|{'stdin':''}|invalid_request: no session is open"
      })
  void aBadRequestIsRefusedAndTheNextIsServed(String operation, String payload, String error)
      throws IOException {
    List<String> replies = serve(ToyEngine.create(), request(operation, payload), HEALTH);
    assertTrue(PortSchema.JSON.readTree(replies.get(0)).get("error").asText().startsWith(error));
    assertTrue(PortSchema.JSON.readTree(replies.get(1)).get("ok").asBoolean());
  }

  @Test
  void anotherVersionIsIncompatible() throws IOException {
    assertEquals(
        List.of(
            "{\"version\":1,\"request_id\":2,\"ok\":false,\"error\":\"incompatible_protocol\"}"),
        serve(ToyEngine.create(), HEALTH.replace(":1", ":2")));
  }

  @Test
  void aLineThatIsNotJsonEndsTheService() {
    IOException e =
        assertThrows(IOException.class, () -> serve(ToyEngine.create(), HEALTH, "help", HEALTH));
    assertEquals("line 2 of the input is not JSON", e.getMessage());
    assertEquals(1, out.toString(UTF_8).lines().count());
  }

  @Test
  void filesThatDidNotChangeAreNotSentBack() throws IOException {
    String run = request("run", "{'arguments':['a'],'files':{'a':'','d/':'','e/f':'x'}}");
    JsonNode data = PortSchema.JSON.readTree(serve(ToyEngine.create(), run).get(0)).get("data");
    assertEquals(0, data.get("status").asInt());
    assertFalse(data.has("files"));
  }

  @Test
  void aReplyOverTheLimitBecomesAFlood() throws IOException {
    String controls = "AQEB".repeat(500_000);
    String run = request("run", "{'arguments':['a'],'stdin':{'base64':'" + controls + "'}}");
    JsonNode reply = PortSchema.JSON.readTree(serve(ToyEngine.create(), run).get(0));
    assertEquals("flood: the reply would be over 16 MiB", reply.get("error").asText());
  }
}
