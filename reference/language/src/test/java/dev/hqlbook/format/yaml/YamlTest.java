package dev.hqlbook.format.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.KeyOrder;
import dev.hqlbook.value.text.NumberText;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** YAML that is written means to readers of both versions what it did, and loses no tag. */
class YamlTest {
  /** The pattern of a float in the type repository of YAML 1.1, less its base 60. */
  private static final String OLDER_FLOAT = "[-+]?([0-9][0-9_]*)?\\.[0-9.]*([eE][-+][0-9]+)?";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y",
        "N",
        "Yes",
        "OFF",
        "=",
        "0644",
        "-012",
        "089",
        "1_000",
        "1_0.5",
        "0b1",
        "-0x1F",
        "0X1f",
        "1:30",
        "190:20:30.15",
        "12e4567",
        "-.inf",
        ".NaN",
        "2024-05-01",
        "2024-5-1",
        "2024-05-01T10:00:00Z",
        "2024-05-01 10:00:00.5 -5"
      })
  void aScalarThatReadersDifferOnGoesBackAsItCame(String text) {
    for (String spelt : List.of(text, "'" + text + "'")) {
      String document = spelt + ": " + spelt + "\n";
      assertEquals(text, ((StringValue) ((DataRecord) read(document)).get(text)).value());
      assertEquals(document, Formats.YAML.text(read(document)));
    }
  }

  @Test
  void anyFloatIsOneInBothVersionsAndComesBack() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      double real =
          i % 2 == 0
              ? Double.longBitsToDouble(random.nextLong())
              : Double.parseDouble(random.nextInt(10) + "e" + (random.nextInt(600) - 300));
      if (Double.isFinite(real)) {
        String text = Formats.YAML.text(new FloatValue(real)).strip();
        assertTrue(text.matches(OLDER_FLOAT), text);
        assertEquals(real, Order.exact(read(text)).doubleValue(), text);
        // The first release wrote the printed form.
        assertEquals(real, Order.exact(read(NumberText.of(real))).doubleValue(), text);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.hqlbook.format.catalog.Samples#taggedYaml")
  void aTagIsKeptOrRefused(String document) {
    Value value = read(document);
    assertEquals(document, Formats.YAML.text(value));
    assertEquals(document, Formats.YAML.text(KeyOrder.kept(value)));
    for (Format other : List.of(Formats.JSON, Formats.named("JsonLines"), Formats.CSV)) {
      Failure failure = assertThrows(Failure.class, () -> Codecs.whole(other, value), other.name());
      assertTrue(failure.getMessage().contains("has the YAML tag"), failure.getMessage());
      assertThrows(Failure.class, () -> Codecs.pieces(other, List.of(value)), other.name());
    }
    OriginalText json = Formats.JSON.original(Formats.JSON, "in", "{\"a\": [2]}".getBytes(UTF_8));
    assertThrows(Failure.class, () -> json.write(List.of(value), new Utf8Output()));
  }

  @Test
  void aStandardTagIsKeptButNotRefused() {
    String document = "a: !!binary aGk=\nb: !!int 0644\nc: !!set\n  d: null\n";
    assertEquals(document, Formats.YAML.text(read(document)));
    assertEquals(
        "{\"a\":\"aGk=\",\"b\":\"0644\",\"c\":{\"d\":null}}", JsonText.compact(read(document)));
  }

  @Test
  void aliasesAndMergesBringTheirTags() {
    assertEquals(
        "a:\n  on: !T 1\nb:\n- !T 1\nc:\n  on: !T 1\n",
        Formats.YAML.text(read("{a: &a {on: &n !T 1}, b: [*n], c: {!!merge <<: *a}}")));
  }

  @Test
  void aMapOfAnyWidthKeepsItsMarksThroughEdits() {
    for (int width : List.of(1, 20, 200)) {
      String rest =
          IntStream.range(0, width).mapToObj(i -> ", z" + i + ": 0").collect(Collectors.joining());
      DataRecord map = (DataRecord) read("!M {on: !T 1" + rest + "}");
      StringValue key = new StringValue("z0");
      DataRecord other = DataRecord.of(Map.of("z", new ListValue(List.of())));
      for (Value edited :
          List.of(
              map.with(key, new IntValue(1)),
              ((DataRecord) Data.of(map.without(key))).with(key, new IntValue(1)),
              MapValue.merge(map, other),
              MapValue.merge(other, map))) {
        assertEquals(
            List.of("!M", "on: !T 1"), Formats.YAML.text(edited).lines().limit(2).toList());
      }
    }
  }

  @Test
  void aPlainKeyIsAStringAsAValueAndAPlainValueAsAKey() {
    String document = "? \n: a\n200: <<\non: no\ntrue: b\n";
    DataRecord map = (DataRecord) read(document);
    assertEquals(document, Formats.YAML.text(map));
    Map<Key, Value> swapped = MapValue.newEntries(Mapping.Flavor.MAP);
    map.forEach((key, value) -> swapped.put(new Key(value), key));
    assertEquals(
        "'<<': '200'\na: ''\nb: 'true'\n'no': 'on'\n",
        Formats.YAML.text(new MapValue(Mapping.Flavor.MAP, swapped)));
  }

  @Test
  void aKeyIsRepeatedHoweverItIsSpelt() {
    String start = "in: not YAML: at line 3, the key ";
    assertEquals(
        List.of(start + "\"1\" is repeated from line 2"),
        Codecs.outcome(Formats.YAML, "a:\n  1: x\n  '1': y"));
    assertEquals(
        List.of(start + "\"<<\" is repeated from line 2"),
        Codecs.outcome(Formats.YAML, "---\n<<: {a: 1}\n<<: {a: 2}"));
  }

  @Test
  void aMarkdownFenceIsNamed() {
    String failure = Codecs.outcome(Formats.YAML, "```yaml\na: 1\n```\n").get(0);
    assertTrue(failure.endsWith("; line 1 is a Markdown fence"), failure);
  }

  private static Value read(String document) {
    return Codecs.values(Formats.YAML, FormatInput.of("in", document)).get(0);
  }
}
