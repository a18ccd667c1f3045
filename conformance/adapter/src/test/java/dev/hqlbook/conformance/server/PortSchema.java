package dev.hqlbook.conformance.server;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The book's JSON Schema of the port, closed so that a field which it omits is a fault too. */
final class PortSchema {
  static final Path CHAPTERS = Path.of("../../book/harness");
  static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode source;
  private final Map<String, Schema> parts = new HashMap<>();

  PortSchema() throws IOException {
    source = (ObjectNode) JSON.readTree(CHAPTERS.resolve("port.schema.json").toFile());
  }

  Set<String> operations() {
    Set<String> names = new TreeSet<>();
    source.at("/$defs/request/properties/operation/enum").forEach(n -> names.add(n.textValue()));
    return names;
  }

  List<String> faults(String part, JsonNode value) {
    return parts.computeIfAbsent(part, this::load).validate(value).stream()
        .map(String::valueOf)
        .toList();
  }

  /** Asserts that each request and its reply are valid, and returns the operations seen. */
  Set<String> check(List<String> requests, List<String> replies) throws IOException {
    assertEquals(requests.size(), replies.size());
    Set<String> seen = new TreeSet<>();
    for (int i = 0; i < requests.size(); i++) {
      JsonNode request = JSON.readTree(requests.get(i));
      JsonNode reply = JSON.readTree(replies.get(i));
      String operation = request.get("operation").textValue();
      assertValid("request", request);
      assertValid("reply", reply);
      if (request.has("payload")) {
        assertValid(operation + ".payload", request.get("payload"));
      }
      if (reply.has("data")) {
        assertValid(operation + ".data", reply.get("data"));
        seen.add(operation);
      }
    }
    return seen;
  }

  private void assertValid(String part, JsonNode value) {
    assertEquals(List.of(), faults(part, value), part + " " + value);
  }

  private Schema load(String part) {
    ObjectNode root = source.deepCopy().put("$ref", "#/$defs/" + part);
    root.put("unevaluatedProperties", false).remove("anyOf");
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(root);
  }
}
