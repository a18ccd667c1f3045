package dev.hqlbook.format.csv;

import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.printed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.format.catalog.SavedTable;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writing over a CSV file that was read keeps all that the program did not change. */
class CsvRewriteTest {
  private static final int SEEDS = 1000;

  @Test
  void anUnchangedRewriteGivesTheSameBytes() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      SavedTable table = new SavedTable(samples, 30);
      int titles = samples.random.nextInt(3);
      CsvFormat format =
          Formats.CSV
              .withSkip(titles)
              .withHeader(seed % 5 > 0 || table.lines.get(0).contains(table.delimiter + " "));
      String text =
          samples.pick(List.of("", "\uFEFF"))
              + ("A \"title, of sorts" + table.lineEnd).repeat(titles)
              + samples.pick(List.of("", "sep=" + table.delimiter + table.lineEnd))
              + table.text();
      assertEquals(text, rewritten(format, text, read(format, text)), "seed " + seed);
    }
  }

  @Test
  void anyTextThatReadsIsRewrittenUnchanged() throws IOException {
    int readable = 0;
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
      Samples samples = new Samples(seed);
      CsvFormat format = samples.pick(List.of(Formats.CSV, Formats.TSV)).withHeader(seed % 3 > 0);
      List<String> parts =
          List.of("a", "b", "é", " ", ",", ", ", ";", "\t", "\"", "\"\"", "\n", "\n", "\r", "\r\n");
      String text = String.join("", samples.upTo(14, () -> samples.pick(parts)));
      if (outcome(format, text).stream().allMatch(row -> row.startsWith("{"))) {
        readable++;
        assertEquals(text, rewritten(format, text, read(format, text)), "seed " + seed);
      }
    }
    assertTrue(readable > SEEDS);
  }

  @Test
  void oneChangedValueChangesOneRow() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      SavedTable table = new SavedTable(samples, 8);
      String text = table.text();
      int index = samples.random.nextInt(table.rows.size());
      table.rows.get(index).put(samples.pick(table.names), samples.text());
      String now = rewritten(Formats.CSV, text, records(table.rows));
      String line = table.lines.get(index + 1);
      int at = text.indexOf(table.lineEnd + line) + table.lineEnd.length();
      assertTrue(now.startsWith(text.substring(0, at)), "seed " + seed);
      assertTrue(now.endsWith(text.substring(at + line.length())), "seed " + seed);
      assertEquals(printed(records(table.rows)), readBack(now), "seed " + seed);
    }
  }

  @Test
  void anyEditReadsBack() throws IOException {
    for (int seed = 0; seed < 3 * SEEDS; seed++) {
      Samples samples = new Samples(seed);
      SavedTable table = new SavedTable(samples, 8);
      String text = table.text();
      List<Map<String, String>> rows = new ArrayList<>(table.rows);
      rows.removeIf(row -> samples.random.nextInt(4) == 0);
      rows.add(new LinkedHashMap<>(samples.pick(table.rows)));
      Collections.shuffle(rows, samples.random);
      List<String> dropped = samples.upTo(2, () -> samples.pick(table.names));
      List<String> added = samples.upTo(1, () -> samples.text() + "+");
      for (Map<String, String> row : rows) {
        dropped.forEach(row::remove);
        added.forEach(name -> row.put(name, samples.text()));
        row.replaceAll((name, cell) -> samples.random.nextInt(5) == 0 ? samples.text() : cell);
      }
      String now = rewritten(Formats.CSV, text, records(rows));
      assertEquals(printed(records(rows)), readBack(now), "seed " + seed + ": " + now);
    }
  }

  @Test
  void sortedTypedRowsKeepTheirSpelling() throws IOException {
    List<Value> sorted =
        IntStream.of(3, 7, 12)
            .<Value>mapToObj(n -> DataRecord.of(Map.of("n", new IntValue(n), "m", new IntValue(1))))
            .toList();
    assertEquals(
        "n;m\n 3;1,0\n007;+1\n\"12\";01\n",
        rewritten(Formats.CSV, "n;m\n\"12\";01\n007;+1\n 3;1,0\n", sorted));
  }

  @Test
  void aQuoteThatWasTextIsNotClosedByARowThatMoves() throws IOException {
    String text = "id\tnote\n1\tdraws 30\"\n2\t\"Skua\n";
    List<Value> rows = new ArrayList<>(read(Formats.TSV, text));
    Collections.reverse(rows);
    assertEquals("id\tnote\n2\t\"\"\"Skua\"\n1\tdraws 30\"\n", rewritten(Formats.TSV, text, rows));
  }

  @Test
  void aTornEndThatWasNotReadDoesNotStopTheWrite() throws IOException {
    List<Value> first = read(Formats.CSV, "b;a\n1;2\n");
    assertEquals("b;a\n1;2\n", rewritten(Formats.CSV, "b;a\n1;2\n3;\"x", first));
  }

  /** A changed cell may have lines that are each a full row, which only TSV has to be told. */
  private static List<String> readBack(String text) {
    List<String> back = outcome(Formats.CSV, text);
    boolean asked = !back.isEmpty() && back.get(back.size() - 1).contains("quoting = true");
    return asked ? outcome(Formats.CSV.withQuoting(true), text) : back;
  }

  static List<Value> records(List<Map<String, String>> rows) {
    List<Value> records = new ArrayList<>();
    for (Map<String, String> row : rows) {
      Map<String, Value> cells = new LinkedHashMap<>();
      row.forEach((name, cell) -> cells.put(name, new StringValue(cell)));
      records.add(DataRecord.of(cells));
    }
    return records;
  }

  private static List<Value> read(CsvFormat format, String text) {
    return Codecs.values(format, FormatInput.of("in", text));
  }

  private static String rewritten(CsvFormat format, String text, List<Value> rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Rewriter.of(format, format, FormatInput.of("in", text), true)
        .writeWhole(new ListValue(rows), true, out);
    return out.toString(UTF_8);
  }
}
