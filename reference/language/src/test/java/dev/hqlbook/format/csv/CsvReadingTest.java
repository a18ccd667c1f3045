package dev.hqlbook.format.csv;

import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.printed;
import static dev.hqlbook.format.csv.CsvRewriteTest.records;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.format.catalog.SavedTable;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** CSV as other programs save it, with titles, bad rows and cells that are too long. */
class CsvReadingTest {
  private static final int SEEDS = 1000;
  private static final Pattern HINT =
      Pattern.compile("`Csv\\((?:delimiter = \"(.+?)\", )?skip = (\\d+)\\)`");

  @Test
  void aSavedTableReadsAlikeInEveryWay() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      SavedTable table = new SavedTable(samples, 80);
      byte[] text = table.text().getBytes(UTF_8);
      for (FormatInput input :
          List.of(
              Codecs.input(text),
              Codecs.input(text).inBlocksOf(16 + seed % 100),
              FormatInput.of("in", Codecs.trickle(text, samples.random)))) {
        assertEquals(printed(records(table.rows)), outcome(Formats.CSV, input), "seed " + seed);
      }
    }
  }

  @Test
  void aTsvQuoteThatClosesInALaterBlockStillQuotes() {
    // The odd quote in the first cell makes the line break inside the second look like a cut.
    String text = "a\tb\tc\n" + "1\t2\t3\n".repeat(30) + "4\"\t\"x\ny\"\t6\n".repeat(20);
    List<String> whole = outcome(Formats.TSV, text);
    assertEquals(50, whole.size());
    assertEquals("{a: \"4\\\"\", b: \"x\\ny\", c: \"6\"}", whole.get(49));
    for (int size = 8; size < 64; size++) {
      FormatInput input = Codecs.input(text.getBytes(UTF_8)).inBlocksOf(size);
      assertEquals(whole, outcome(Formats.TSV, input), "blocks of " + size);
    }
  }

  @Test
  void theHintUnderATitleGivesTheTable() {
    List<String> titles =
        List.of("Report", "Boats, May", "Stand: 1. Mai; Hafen", "\"Sales, net\"", "Total 4,50");
    for (int seed = 0; seed < 3 * SEEDS; seed++) {
      Samples samples = new Samples(seed);
      SavedTable table = new SavedTable(samples, 8);
      List<String> top = new ArrayList<>(List.of(samples.pick(titles)));
      top.addAll(samples.upTo(3, () -> samples.random.nextBoolean() ? "" : samples.pick(titles)));
      // A spreadsheet pads the lines of a title, and quotes them as it does any cell.
      String padding = table.delimiter.repeat(samples.random.nextInt(2) * (table.names.size() - 1));
      top.replaceAll(
          line ->
              padding.isEmpty() || !line.contains(table.delimiter) || line.startsWith("\"")
                  ? line
                  : '"' + line + '"');
      String text =
          String.join(padding + table.lineEnd, top) + padding + table.lineEnd + table.text();
      List<String> refused = outcome(Formats.CSV, text);
      Matcher hint = HINT.matcher(refused.get(refused.size() - 1));
      assertTrue(hint.find(), "seed " + seed + ": " + text + refused);
      CsvFormat hinted = Formats.CSV.withSkip(Long.parseLong(hint.group(2)));
      hinted =
          hint.group(1) == null ? hinted : hinted.withDelimiter(hint.group(1).replace("\\t", "\t"));
      assertEquals(
          printed(records(table.rows)), outcome(hinted, text), "seed " + seed + ": " + text);
    }
  }

  @Test
  void aBadRowCostsOnlyItself() {
    List<String> faults =
        List.of("9,9,9", "9,\"9\n9\",9", "\"9\"9,9", "9,\"9", "9,\u00FF", "\"9\"9\r9,9");
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      StringBuilder text = new StringBuilder("a,b\n");
      List<String> good = new ArrayList<>();
      int bad = 0;
      for (int row = 0; row < 60; row++) {
        if (samples.random.nextInt(10) == 0) {
          text.append(samples.pick(faults)).append('\n');
          bad++;
        }
        text.append(row).append(",\"x,y\"\n");
        good.add("{a: \"" + row + "\", b: \"x,y\"}");
      }
      List<Failure> reported = new ArrayList<>();
      FormatInput input =
          Codecs.input(text.toString().getBytes(ISO_8859_1)).recovering(reported::add);
      assertEquals(good, outcome(Formats.CSV, input.inBlocksOf(seed % 2 * 32)), "seed " + seed);
      assertEquals(bad, reported.size(), "seed " + seed);
    }
  }

  @Test
  void anEndlessCellIsRefusedAtItsLimit() {
    for (String top : List.of("", "a,b\n1,\"")) {
      long[] given = {0};
      InputStream endless =
          new ArrayInputStream() {
            @Override
            public int read(byte[] into, int offset, int length) {
              Arrays.fill(into, offset, offset + length, (byte) 'x');
              given[0] += length;
              return length;
            }
          };
      InputStream text =
          new SequenceInputStream(new ByteArrayInputStream(top.getBytes(UTF_8)), endless);
      assertEquals(
          List.of(
              "in: past a limit at line "
                  + (top.isEmpty() ? 1 : 2)
                  + ": a cell is longer than 64 Mi characters"),
          outcome(Formats.CSV, FormatInput.of("in", text)));
      assertTrue(given[0] < 65 << 20);
    }
  }

  @Test
  void theHeaderEndsWhereTheRowsStart() {
    assertEquals(10, Formats.CSV.headerLength("\"a\nb\";c\"\r\n1;2\n".getBytes(UTF_8)));
    assertEquals(11, Formats.CSV.headerLength("sep=;\n\nø;b\n1".getBytes(ISO_8859_1)));
    assertEquals(
        5, Formats.CSV.withSkip(1).withHeader(false).headerLength("\uFEFFt\n1\n".getBytes(UTF_8)));
    assertEquals(-1, Formats.CSV.headerLength("a,b".getBytes(UTF_8)));
    assertEquals(-1, Formats.CSV.headerLength("a,\"b\n".getBytes(UTF_8)));
  }
}
