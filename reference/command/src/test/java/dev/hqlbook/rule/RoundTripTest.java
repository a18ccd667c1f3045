package dev.hqlbook.rule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever the records, settings and clock steps, each is read back once, in order for its path.
 */
class RoundTripTest {
  private static final List<String> TEXTS =
      List.of("plain", "a,b;c", "say \"so\"", "two\nlines", "cr\r\nlf", " é😀 ", "\t", "][");

  static IntStream seeds() {
    return IntStream.range(0, 120);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyRecordComesBackOnceAndInOrder(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    String type = List.of("lines", "json", "csv", "parquet").get(seed % 4);
    Compression method =
        type.equals("parquet") ? Compression.NONE : pick(random, List.of(Compression.values()));
    int count = pick(random, List.of(0, 1, 2, 7));
    Map<String, Object> action = type.equals("csv") ? SinkFaultsTest.csv() : new HashMap<>();
    action.putAll(
        Map.of(
            "path", "{{.d}}/f.x",
            "fileType", type,
            "compression", method.label(),
            "delimiter", pick(random, List.of(",", ";", "\t")),
            "rollingCount", count,
            "rollingInterval", pick(random, List.of(0, 1, 1000, 100_000)),
            "checkInterval", pick(random, List.of(1, 700, 300_000)),
            "rollingNamePattern", pick(random, List.of("none", "prefix", "suffix"))));

    ScriptedHost host = new ScriptedHost();
    Map<String, List<Map<String, String>>> sent = new TreeMap<>();
    int devices = pick(random, List.of(1, 3, 60));
    for (int n = random.nextInt(150); n >= 0; n--) {
      String device = "d" + random.nextInt(devices);
      DataRecord record = record(random, device, n);
      sent.computeIfAbsent(device, d -> new ArrayList<>()).add(cells(record));
      host.send(JsonText.compact(record))
          .advance(pick(random, List.of(0, 0, 0, 0, 1, 600, 70_000)));
    }
    boolean killed = random.nextBoolean();
    assertEquals(killed ? 143 : 0, (killed ? host.kill() : host).run(action), host.errors());

    Format format =
        switch (type) {
          case "csv" -> Formats.CSV.withDelimiter((String) action.get("delimiter"));
          case "parquet" -> Formats.PARQUET;
          default -> Formats.JSON;
        };
    Map<String, List<Map<String, String>>> found = new TreeMap<>();
    for (String name : host.names()) {
      List<Map<String, String>> rows =
          read(
              format,
              FormatInput.of(name, Files.newInputStream(host.directory.resolve(name)))
                  .compressed(method));
      assertFalse(rows.isEmpty(), name);
      assertTrue(count == 0 || rows.size() <= count, name);
      found
          .computeIfAbsent(name.substring(0, name.indexOf('/')), d -> new ArrayList<>())
          .addAll(rows);
    }
    assertEquals(sent, found, action.toString());
    assertEquals(0, host.open);
  }

  private static DataRecord record(Random random, String device, int n) {
    Map<String, Value> entries =
        new HashMap<>(Map.of("d", new StringValue(device), "n", new IntValue(n)));
    for (int i = random.nextInt(3); i > 0; i--) {
      Value text = new StringValue(pick(random, TEXTS));
      entries.put(
          pick(random, List.of("a", "b,", "z\"")),
          pick(random, List.of(text, new IntValue(i), Empty.NULL, new ListValue(List.of(text)))));
    }
    return DataRecord.of(entries);
  }

  private static List<Map<String, String>> read(Format format, FormatInput input) {
    List<Map<String, String>> rows = new ArrayList<>();
    try (Cursor cursor = format.decode(input)) {
      for (Value next = cursor.next(); next != null; next = cursor.next()) {
        for (Value row : next instanceof ListValue list ? list.items() : List.of(next)) {
          rows.add(cells((DataRecord) row));
        }
      }
    }
    return rows;
  }

  /** What every file type keeps of a record: the text of each value that is there. */
  private static Map<String, String> cells(DataRecord record) {
    Map<String, String> cells = new TreeMap<>();
    record.forEach(
        (key, value) -> {
          String text = value instanceof StringValue s ? s.value() : JsonText.compact(value);
          if (!(value instanceof Empty) && !text.isEmpty()) {
            cells.put(Printer.bare(key), text);
          }
        });
    return cells;
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
