package dev.hqlbook.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.format.rewrite.Rewriter;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rewriting JSON, JSON Lines and Lines in place, on seeded texts of every layout. */
class JsonRewriteTest {
  private static final int ROUNDS = 1500;
  private static final List<String> SPACES = List.of("", "", " ", "\t", "\n", "\r\n", "\n    ");
  private static final List<String> LEAVES =
      List.of("1e3", "-0", "1.50", "2E-2", "\"\\u00e9\\/\"", "\"é\"", "null", "true", "7", "\"\"");

  @Test
  void anUnchangedRewriteGivesTheSameBytes() throws IOException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Samples samples = new Samples(seed);
      Format format = samples.pick(List.of(Formats.JSON, Formats.JSON_LINES));
      String text = document(samples, format);
      assertEquals(text, rewritten(format, text, read(format, text)));
    }
  }

  @Test
  void anyEditReadsBackAsTheEditedValue() throws IOException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Samples samples = new Samples(seed);
      Format format = samples.pick(List.of(Formats.JSON, Formats.JSON_LINES));
      String text = document(samples, format);
      List<Value> edited = editedList(samples, read(format, text));
      String written = rewritten(format, text, edited);
      assertEquals(Codecs.printed(edited), Codecs.printed(read(format, written)), text);
    }
  }

  @Test
  void unchangedLinesAndTextKeepTheirBytes() throws IOException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Samples samples = new Samples(seed);
      String text = String.join("", samples.upTo(6, () -> samples.text() + samples.pick(SPACES)));
      for (Format format : List.of(Formats.LINES, Formats.TEXT, Formats.MARKDOWN)) {
        assertEquals(text, rewritten(format, text, read(format, text)));
      }
    }
  }

  @Test
  void changedRecordsKeepTheirSpellingThroughAFilterAndASort() throws IOException {
    List<Integer> ids = IntStream.range(0, 500).boxed().toList();
    String text = ids.stream().map(id -> row(id, "\"old\"")).collect(Collectors.joining());
    List<Value> old = read(Formats.JSON_LINES, text);
    List<Integer> kept = new ArrayList<>(ids.stream().filter(id -> id % 3 == 0).toList());
    Collections.shuffle(kept, new Samples(1).random);
    List<Value> now = new ArrayList<>();
    for (int id : kept) {
      now.add(((DataRecord) old.get(id)).with(new StringValue("a"), new IntValue(1)));
    }
    String expected = kept.stream().map(id -> row(id, "1")).collect(Collectors.joining());
    assertEquals(expected, rewritten(Formats.JSON_LINES, text, now));
  }

  private static String row(int id, String last) {
    return "{\"z\":" + " ".repeat(id % 7) + id + "e0, \"a\":" + last + "}\n";
  }

  private static List<Value> read(Format format, String text) {
    return Codecs.values(format, FormatInput.of("in", text));
  }

  private static String rewritten(Format format, String old, List<Value> now) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Rewriter.of(format, format, FormatInput.of("in", old), true)
        .writeWhole(new ListValue(now), true, out);
    return out.toString(UTF_8);
  }

  private static String document(Samples samples, Format format) {
    List<String> spaces = format == Formats.JSON ? SPACES : List.of("", " ");
    String end = samples.pick(List.of("\n", "\r\n", "\n\n"));
    return samples.pick(List.of("", "", "\uFEFF", "\n"))
        + String.join(end, samples.upTo(3, () -> spelt(samples, spaces, 3)))
        + samples.pick(List.of("", end));
  }

  private static String spelt(Samples samples, List<String> spaces, int depth) {
    int kind = samples.random.nextInt(depth == 0 ? 1 : 4);
    if (kind == 0) {
      return samples.pick(LEAVES);
    }
    List<String> members =
        samples.upTo(
            4,
            () -> {
              String key = samples.pick(List.of("\"b\"", "\"a\"", "\"\\u0063\"", "\"é\\\"\""));
              String label =
                  kind == 1 ? "" : key + samples.pick(spaces) + ":" + samples.pick(spaces);
              return samples.pick(spaces)
                  + label
                  + spelt(samples, spaces, depth - 1)
                  + samples.pick(spaces);
            });
    return (kind == 1 ? "[" : "{")
        + String.join(",", members)
        + samples.pick(spaces)
        + (kind == 1 ? "]" : "}");
  }

  private static List<Value> editedList(Samples samples, List<Value> old) {
    List<Value> items = new ArrayList<>();
    for (Value item : old) {
      switch (samples.random.nextInt(6)) {
        case 0 -> items.addAll(List.of(samples.value(2), item));
        case 1 -> items.addAll(samples.upTo(2, () -> item));
        case 2 -> items.add(0, edited(samples, item));
        default -> items.add(edited(samples, item));
      }
    }
    items.addAll(samples.upTo(1, () -> samples.value(1)));
    return items;
  }

  private static Value edited(Samples samples, Value old) {
    if (old instanceof ListValue list) {
      return new ListValue(editedList(samples, list.items()));
    }
    if (old instanceof DataRecord record) {
      Map<String, Value> entries = record.toMap();
      entries.keySet().removeIf(key -> samples.random.nextInt(4) == 0);
      entries.replaceAll((key, value) -> edited(samples, value));
      samples.upTo(1, samples::text).forEach(key -> entries.put(key, samples.value(2)));
      return DataRecord.of(entries);
    }
    return samples.random.nextBoolean() ? old : samples.value(1);
  }
}
