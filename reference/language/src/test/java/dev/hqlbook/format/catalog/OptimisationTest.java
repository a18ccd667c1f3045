package dev.hqlbook.format.catalog;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.pieces;
import static dev.hqlbook.format.catalog.Codecs.printed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.csv.CsvFormat;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks, key hints, shared shapes and the way that bytes arrive change no result or failure. */
class OptimisationTest {
  private static final JsonFactory PLAIN = new JsonFactory();

  @ParameterizedTest
  @ValueSource(strings = {"Json", "JsonLines", "Csv", "Yaml"})
  void everyWayOfReadingAgrees(String name) throws IOException {
    Format format = Formats.named(name);
    int failures = 0;
    for (int seed = 0; seed < 250; seed++) {
      Samples samples = new Samples(seed);
      byte[] bytes = sample(format, samples);
      bytes = seed % 4 == 0 ? bytes : samples.damaged(bytes);
      List<String> plain = outcome(format, input(bytes));
      failures += plain.toString().contains("in: ") ? 1 : 0;
      Set<String> hint = Set.copyOf(samples.upTo(2, () -> samples.pick(List.of("id", "", "tags"))));
      int block = 8 + samples.random.nextInt(300);
      FormatInput slow = FormatInput.of("in", Codecs.trickle(bytes, samples.random)).using(hint);
      assertEquals(plain, outcome(format, slow), "a few bytes at a time, seed " + seed);
      assertEquals(
          plain, outcome(format, input(bytes).using(hint).inBlocksOf(block)), "seed " + seed);
    }
    assertTrue(failures > 20, "only " + failures + " samples were malformed");
  }

  private static byte[] sample(Format format, Samples samples) throws IOException {
    List<Value> records = samples.upTo(25, () -> samples.record(2));
    return format instanceof CsvFormat
        ? Codecs.whole(format, new ListValue(records))
        : pieces(format, records);
  }

  @Test
  void jsonLinesAgreeWithAPlainOracle() throws IOException {
    for (int seed = 0; seed < 500; seed++) {
      Samples samples = new Samples(seed);
      byte[] bytes = samples.damaged(sample(Formats.JSON_LINES, samples));
      List<String> expected = new ArrayList<>();
      int badLine = oracle(bytes, expected);
      List<String> actual =
          outcome(Formats.JSON_LINES, input(bytes).using(Set.of("id")).inBlocksOf(200));
      if (badLine > 0) {
        String failure = actual.remove(actual.size() - 1);
        assertTrue(failure.matches("(?s)in: .* at line " + badLine + "\\b.*"), seed + failure);
      }
      assertEquals(expected, actual, "seed " + seed);
    }
  }

  /** A string's end, or its first escape, at each place in a word and around a full buffer. */
  @ParameterizedTest
  @ValueSource(
      strings = {"", "é", "🙂", "\u007F", "\\n", "\\\"", "\\\\", "\\ud83d", "\t", "\u001F"})
  void stringsOfEveryLengthAreReadAndWrittenAsByTheOracle(String ending) throws IOException {
    for (int from : List.of(0, 7_970)) {
      for (int length = from; length < from + 40; length++) {
        String text = "\"" + "x".repeat(length) + ending + "\"";
        byte[] bytes = ("{\"id\":" + text + ",\"x\":" + text + "}\n").repeat(2).getBytes(UTF_8);
        List<String> expected = new ArrayList<>();
        boolean bad = oracle(bytes, expected) > 0;
        for (Set<String> hint : List.of(Set.of("id"), Set.of("x"))) {
          List<String> actual = outcome(Formats.JSON_LINES, input(bytes).using(hint));
          if (bad) {
            assertTrue(actual.remove(0).startsWith("in: not JSON at line 1"), text);
          }
          assertEquals(expected, actual);
        }
        if (!bad) {
          List<Value> undecoded = Codecs.values(Formats.JSON, input(bytes));
          assertArrayEquals(bytes, pieces(Formats.JSON, undecoded), text);
        }
      }
    }
  }

  /** Decodes each line on its own, and gives the number of the first bad one, or 0. */
  private static int oracle(byte[] bytes, List<String> documents) {
    int line = 1;
    for (int from = 0, to = 0; from < bytes.length; from = ++to, line++) {
      while (to < bytes.length && bytes[to] != '\n') {
        to++;
      }
      try {
        String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from)).toString();
        JsonParser parser = PLAIN.createParser(text);
        if (parser.nextToken() != null) {
          Value value = tree(parser);
          if (parser.nextToken() != null) {
            return line;
          }
          documents.add(Printer.of(value));
        }
      } catch (IOException | ArithmeticException | NumberFormatException malformed) {
        return line;
      }
    }
    return 0;
  }

  private static Value tree(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Value> entries = new HashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        entries.put(key, tree(parser));
      }
      return DataRecord.of(entries);
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Value> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(tree(parser));
      }
      return new ListValue(items);
    } else if (parser.currentToken().isNumeric()) {
      String[] parts = parser.getText().split("e", -1);
      if (parts.length > 1 && Math.abs(Long.parseLong(parts[1])) > 1000) {
        throw new ArithmeticException("past the limit on exponents");
      }
      return new DecimalValue(parser.getDecimalValue());
    } else if (parser.currentToken().isBoolean()) {
      return BoolValue.of(parser.getBooleanValue());
    }
    return parser.hasToken(JsonToken.VALUE_NULL) ? Empty.NULL : new StringValue(parser.getText());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"\\x\"", "\"\\u12\"", "\"a\tb\"", "1e9999", "01", "[1,]", "tru", "{\"a\"}"})
  void aFaultInAnUnusedKeyIsReportedAlike(String fault) {
    byte[] bytes =
        ("{\"id\":1,\"x\":2}\n".repeat(3) + "{\"id\":1,\"x\":" + fault + "}\n").getBytes(UTF_8);
    for (Format format : List.of(Formats.JSON, Formats.JSON_LINES)) {
      List<String> plain = outcome(format, input(bytes));
      assertTrue(plain.get(3).contains("at line 4"), plain.get(3));
      assertEquals(plain, outcome(format, input(bytes).using(Set.of("id"))));
    }
  }

  @Test
  void shortNumbersAndStringsAreWrittenAsTheyCame() throws IOException {
    String text =
        "[0.0,-0.05,0.000,12.50,-1.0,9999999999999999.9,\"a\",\"\\u0000a\",\"\",\"š\",\"a\"]\n";
    assertEquals(text, new String(pieces(Formats.JSON, Codecs.json(text)), UTF_8));
    FormatInput hinted = FormatInput.of("in", "{\"k\":" + text + "}").using(Set.of("k"));
    assertEquals(
        List.of("{k: " + Printer.of(Codecs.json(text).get(0)) + "}"),
        outcome(Formats.JSON, hinted));
    assertEquals("0.0", JsonText.compact(Codecs.json("-0.0").get(0)));
  }

  @Test
  void aKeyOutsideTheHintIsStillFound() {
    FormatInput input =
        FormatInput.of("in", "{\"a\": 1, \"b\": 2, \"b\": 3}").using(Set.of("a", "c"));
    DataRecord record = (DataRecord) Codecs.values(Formats.JSON, input).get(0);
    assertNull(record.get("c"));
    assertEquals(new IntValue(3), record.get("b"));
  }

  @Test
  void keysThatVaryByRecordAndAHintThatIsGivenUpLoseNothing() throws IOException {
    List<Value> records = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      records.add(DataRecord.of(Map.of("id", new IntValue(i), "k" + i, BoolValue.TRUE)));
    }
    FormatInput input = input(pieces(Formats.JSON, records)).using(Set.of("id")).inBlocksOf(4096);
    assertEquals(printed(records), outcome(Formats.JSON_LINES, input));
  }

  @Test
  void aFailedReadAheadComesAfterTheDocumentsBeforeIt() {
    InputStream broken =
        new ArrayInputStream() {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            throw new IOException("bad sector");
          }
        };
    InputStream good = new ByteArrayInputStream("1\n".repeat(5000).getBytes(UTF_8));
    FormatInput input =
        FormatInput.of("in", new SequenceInputStream(good, broken)).inBlocksOf(4096);
    try (Cursor cursor = Formats.JSON_LINES.decode(input)) {
      for (int i = 0; i < 5000; i++) {
        assertEquals(new IntValue(1), cursor.next());
      }
      assertEquals(
          "bad sector",
          assertThrows(UncheckedIOException.class, cursor::next).getCause().getMessage());
    }
  }
}
