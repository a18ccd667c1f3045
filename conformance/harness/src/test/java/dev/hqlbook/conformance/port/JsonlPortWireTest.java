package dev.hqlbook.conformance.port;

import static dev.hqlbook.conformance.process.Children.assertDead;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes over the pipes, and which replies count. */
class JsonlPortWireTest extends ShellPorts {
  private static final String HEAD = "{\"version\":1,\"request_id\":1,\"ok\":true,\"data\":";

  @Test
  void requestsAreNumberedLinesWithAnEmptyPayloadByDefault() throws Exception {
    JsonlPort port = port("while next; do ok \"$line\"; done");
    assertEquals(
        "{\"version\":1,\"request_id\":1,\"operation\":\"health\",\"payload\":{}}",
        data(port.request("health")));
    assertEquals(
        "{\"version\":1,\"request_id\":2,\"operation\":\"say\",\"payload\":{\"a\":\"é\\n日\"}}",
        data(port.request("say", Map.of("a", "é\n日"))));
  }

  @Test
  void keyOrderExtraKeysNullDataAndCarriageReturnsAreFine() throws Exception {
    String reply = "{\"data\":null,\\r\"x\":[],\"ok\":true,\"request_id\":1,\"version\":1}\\r\\n";
    assertEquals("null", data(port("next; printf '" + reply + "'; next").request("a")));
  }

  @Test
  void aProgramsErrorKeepsItRunningAndIsNeverOneOfOurs() throws Exception {
    String reply = "{\"version\":1,\"request_id\":1,\"ok\":false,\"error\":\"packet_limit\"}";
    JsonlPort port = port("next; echo '" + reply + "'; next; ok 2; next");
    assertEquals(new Reply.Refused("packet_limit"), port.request("a"));
    assertEquals("2", data(port.request("a")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ready",
        "[]",
        HEAD + "1} x",
        HEAD + "1}{}",
        HEAD + "\"\\377\"}",
        HEAD + "\"\\300\\200\"}",
        "{\"version\":2,\"request_id\":1,\"ok\":true,\"data\":1}",
        "{\"version\":\"1\",\"request_id\":1,\"ok\":true,\"data\":1}",
        "{\"version\":1,\"request_id\":2,\"ok\":true,\"data\":1}",
        "{\"version\":1,\"request_id\":\"1\",\"ok\":true,\"data\":1}",
        "{\"version\":1,\"request_id\":1.5,\"ok\":true,\"data\":1}",
        "{\"version\":1,\"request_id\":18446744073709551617,\"ok\":true,\"data\":1}",
        "{\"version\":1,\"request_id\":1,\"ok\":\"true\",\"data\":1}",
        "{\"version\":1,\"request_id\":1,\"ok\":true}",
        "{\"version\":1,\"request_id\":1,\"ok\":false,\"data\":1}",
        "{\"version\":1,\"request_id\":1,\"ok\":false,\"error\":7}"
      })
  void anInvalidFirstLineKillsTheProgramThoughAValidOneFollows(String line) throws Exception {
    JsonlPort port = port("echo $$ > pid; next; printf '" + line + "\\n'; ok 1; exec sleep 300");
    failed(PortError.INVALID_PROTOCOL, port.request("a"));
    assertDead(pidFile());
  }

  @Test
  void anInvalidReplyIsQuoted() throws Exception {
    Reply reply = port("next; echo 'Listening...'; next").request("a");
    assertEquals(
        "the reply is not JSON: Listening...", failed(PortError.INVALID_PROTOCOL, reply).detail());
  }

  @Test
  void deepNestingIsRefusedWithoutOverflowingTheStack() throws Exception {
    String deep = "[".repeat(200_000) + "]".repeat(200_000);
    Files.writeString(directory.resolve("reply"), HEAD + deep + "}\n");
    failed(PortError.INVALID_PROTOCOL, port("next; cat reply; next").request("a"));
  }

  @Test
  void aRequestOfExactlyTheLimitIsSentAndALongerOneLeavesItsIdUnused() throws Exception {
    JsonlPort port = port("next; ok 0; id=2; ok $(head -n 1 | wc -c); next");
    data(port.request("a"));
    int frame = Packets.request(2, "a", "").length;
    failed(PortError.PACKET_LIMIT, port.request("a", "x".repeat(Packets.LIMIT - frame + 1)));
    assertEquals("16777217", data(port.request("a", "x".repeat(Packets.LIMIT - frame))));
  }

  @Test
  void aReplyOfExactlyTheLimitPassesAndALongerOneKills() throws Exception {
    int padding = Packets.LIMIT - HEAD.length() - "7}".length();
    String pad = "pad() { head -c $1 /dev/zero | tr '\\0' ' '; }; echo $$ > pid; ";
    JsonlPort port =
        port(pad + "next; pad " + padding + "; ok 7; next; pad " + (padding + 1) + "; ok 7; next");
    assertEquals("7", data(port.request("a")));
    failed(PortError.PACKET_LIMIT, port.request("a"));
    assertDead(pidFile());
  }

  @Test
  void aLineWithoutEndStopsAtTheLimit() throws Exception {
    failed(PortError.PACKET_LIMIT, port("next; exec cat /dev/zero").request("a"));
  }

  @Test
  void muchStandardErrorNeitherBlocksNorMixesWithReplies() throws Exception {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    JsonlPort port = port(builder("next; head -c 500000 /dev/zero >&2; ok 1").errorsTo(errors));
    assertEquals("1", data(port.request("a")));
    port.close();
    assertEquals(500_000, errors.size());
  }

  @Test
  void aProgramMayWriteMuchBeforeItReadsALargeRequest() throws Exception {
    JsonlPort port =
        port("head -c 500000 /dev/zero | tr '\\0' ' '; head -n 1 > request; id=1; ok 1; next");
    assertEquals("1", data(port.request("a", "x".repeat(500_000))));
    assertTrue(Files.size(directory.resolve("request")) > 500_000);
  }

  @Test
  void argumentsReachTheProgramUnread() throws Exception {
    String script = "read l; printf '" + HEAD + "\"%s\"}\\n' \"$0\"";
    JsonlPort port = port(builder("").arguments(List.of("-c", script, "a b; $(x) *")));
    assertEquals("\"a b; $(x) *\"", data(port.request("a")));
  }

  @Test
  void aPayloadThatCannotBeWrittenGivesItsMessageAndKills() throws Exception {
    JsonlPort port = port(PID);
    data(port.request("a"));
    String detail = failed(PortError.OTHER, port.request("a", new Object())).detail();
    assertTrue(detail.contains("java.lang.Object"), detail);
    assertFalse(port.isRunning());
  }
}
