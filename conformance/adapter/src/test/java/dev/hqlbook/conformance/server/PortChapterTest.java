package dev.hqlbook.conformance.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.engine.port.Operation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The book's chapter on the port tells the truth. */
class PortChapterTest {
  private final String chapter = Files.readString(PortSchema.CHAPTERS.resolve("port.md"));

  PortChapterTest() throws IOException {}

  private List<String> linesWith(String key) {
    return chapter.lines().filter(line -> line.startsWith("{") && line.contains(key)).toList();
  }

  @Test
  void theReferenceGivesTheRepliesThatItShows() throws IOException {
    List<String> requests = linesWith("\"operation\":");
    List<String> replies = linesWith("\"ok\":");
    assertFalse(new PortSchema().check(requests, replies).isEmpty());
    byte[] input = (String.join("\n", requests) + "\n").getBytes(UTF_8);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Engine engine = new InProcessEngine()) {
      PortServer.serve(engine, new ByteArrayInputStream(input), output);
    }
    assertEquals(replies, output.toString(UTF_8).lines().toList());
  }

  @Test
  void everyOperationHasASectionOrARow() {
    for (Operation operation : Operation.values()) {
      String code = operation.code();
      assertTrue(
          chapter.contains("\n## " + code) || chapter.contains("\n| `" + code + "` |"), code);
    }
  }
}
