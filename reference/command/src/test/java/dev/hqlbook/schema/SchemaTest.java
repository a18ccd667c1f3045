package dev.hqlbook.schema;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.host.MemoryHost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever {@code hql schema} prints reads the file that it was given. */
class SchemaTest {
  private static final List<String> KEYS =
      List.of(
          "",
          "a b",
          "match",
          "type",
          "_",
          "1",
          "é",
          "a\\\"b",
          "\\\\r",
          "a\\r\\nb",
          "//",
          "Row",
          "list",
          "self",
          "add",
          "A",
          "a",
          "date",
          "json");
  private static final List<String> SCALARS =
      List.of(
          "null", "1", "2.50", "1e300", "true", "\"x\\ny\"", "\"2024-02-29\"", "\"2023-02-29\"");
  private static final List<String> CELLS =
      List.of("", " ", "1", "007", "4,5", "1.250", "1e5", "TRUE", "2024-05-01", "2024-05-01 10:00");

  private final Random random = new Random(7);

  @Test
  void readsAnyJson() {
    for (int round = 0; round < 150; round++) {
      int count = random.nextInt(4);
      provenSchema("a.jsonl", lines(count, i -> json(4)), count);
    }
  }

  @Test
  void readsAnyCsv() {
    for (int round = 0; round < 60; round++) {
      String rows = lines(2, i -> i + ";" + any(CELLS) + ";" + any(CELLS) + ";" + any(CELLS));
      provenSchema("a.csv", "ID;Id;\"wrapped\r\nname\";ID\n" + rows, 2);
    }
  }

  @Test
  void keysThatVaryDoNotGrowTheType() {
    String record = "{\"id\": 1, \"k%d\": 1, \"by\": {\"u%<d\": {\"n\": 1, \"z%<d\": [1]}}}";
    String schema = provenSchema("a.jsonl", lines(3000, record::formatted), 3000);
    assertTrue(schema.contains("type Row : Data {"), schema);
    assertTrue(schema.contains("by : Map<String, By>"), schema);
    assertEquals(9, schema.lines().count(), schema);
  }

  @Test
  void readsWhatNestsPastTheLimit() {
    provenSchema("a.json", "{\"a\":[".repeat(100) + "]}".repeat(100), 1);
  }

  private static String provenSchema(String name, String text, int documents) {
    String schema = run(name, text, "schema", name);
    assertEquals(documents + "\n", run(name, text, schema + "rows | finite | size"), schema);
    return schema;
  }

  private static String run(String name, String text, String... words) {
    MemoryHost host = MemoryHost.builder().file(name, text).build();
    Cli.run(List.of(words), host);
    assertEquals("", host.errors(), text);
    return host.output();
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(i -> line.apply(i) + "\n").collect(joining());
  }

  private String json(int depth) {
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    List<String> some = keys.subList(0, random.nextInt(6));
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 0 -> any(SCALARS);
      case 1 -> some.stream().map(key -> json(depth - 1)).collect(joining(",", "[", "]"));
      default ->
          some.stream()
              .map(key -> "\"" + key + "\":" + json(depth - 1))
              .collect(joining(",", "{", "}"));
    };
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
