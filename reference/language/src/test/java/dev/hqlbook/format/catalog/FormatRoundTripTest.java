package dev.hqlbook.format.catalog;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.pieces;
import static dev.hqlbook.format.catalog.Codecs.printed;
import static dev.hqlbook.format.catalog.Codecs.whole;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.format.Format;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a format writes, it reads back. */
class FormatRoundTripTest {
  private static final int SEEDS = 300;

  @ParameterizedTest
  @ValueSource(strings = {"Json", "JsonLines", "Yaml"})
  void anyDataComesBack(String name) throws IOException {
    Format format = Formats.named(name);
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      List<Value> values = samples.upTo(6, () -> samples.value(3));
      ListValue all = new ListValue(values);
      assertEquals(printed(values), outcome(format, input(pieces(format, values))), "seed " + seed);
      assertEquals(
          printed(name.equals("JsonLines") ? values : List.of(all)),
          outcome(format, input(whole(format, all))),
          "seed " + seed);
    }
  }

  @Test
  void aLongYamlKeyComesBack() throws IOException {
    Value record = DataRecord.of(Map.of("k".repeat(3000), Codecs.json("{\"a\": [1]}").get(0)));
    assertEquals(
        printed(List.of(record)), outcome(Formats.YAML, input(whole(Formats.YAML, record))));
  }

  @Test
  void linesAndTextComeBack() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      List<Value> lines =
          samples.upTo(5, () -> new StringValue(samples.text().replaceAll("[\r\n\uFEFF]", "")));
      assertEquals(printed(lines), outcome(Formats.LINES, input(pieces(Formats.LINES, lines))));
      Value text = new StringValue("<" + samples.text() + ">\n");
      assertEquals(printed(List.of(text)), outcome(Formats.TEXT, input(whole(Formats.TEXT, text))));
    }
  }

  @Test
  void aWholeFormLargerThanTheBufferKeepsItsInnerLineFeeds() throws IOException {
    Value blank = new StringValue("");
    List<Value> lines = new ArrayList<>(Collections.nCopies(200_000, blank));
    lines.add(new StringValue("end"));
    assertEquals(
        printed(lines), outcome(Formats.LINES, input(whole(Formats.LINES, new ListValue(lines)))));
  }
}
