package dev.hqlbook.format.csv;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.pieces;
import static dev.hqlbook.format.catalog.Codecs.printed;
import static dev.hqlbook.format.catalog.Codecs.whole;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.storage.TableRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever CSV or TSV is written reads back. */
class CsvRoundTripTest {
  private static final List<String> AWKWARD =
      List.of("", "", " ", "\"", "\0", "sep=", "sep=;", "sep=x", "a\nb", "a\tb\nc\td", ", ");
  private static final List<CsvFormat> FORMATS =
      List.of(
          Formats.CSV,
          Formats.CSV,
          Formats.TSV,
          Formats.TSV.withQuoting(false),
          Formats.CSV.withQuoting(false),
          Formats.CSV.withDelimiter(";"),
          Formats.CSV.withDelimiter(" "),
          Formats.CSV.withDelimiter("§"),
          Formats.CSV.withDelimiter("|||"));

  @Test
  void anyNamesAndCellsComeBack() throws IOException {
    int doubted = 0;
    int refused = 0;
    for (int seed = 0; seed < 6000; seed++) {
      Samples samples = new Samples(seed);
      CsvFormat format = samples.pick(FORMATS).withHeader(samples.random.nextInt(4) > 0);
      LinkedHashSet<String> names = new LinkedHashSet<>(List.of(text(samples)));
      names.addAll(samples.upTo(2, () -> text(samples)));
      Keys keys = Keys.fixed(names);
      List<Value> rows = samples.upTo(4, () -> row(samples, keys));
      byte[] written;
      try {
        written = pieces(format.forTable(keys.names()), rows);
      } catch (Failure failure) {
        // Only where quotes are ruled out may a cell be refused.
        assertEquals(false, format.quoting(), "seed " + seed);
        refused++;
        continue;
      }
      String shown = "seed " + seed + ", " + format.show() + ": " + new String(written, UTF_8);
      byte[] atOnce = whole(format, new ListValue(new TableRows<>(keys.names(), rows)));
      assertEquals(new String(written, UTF_8), new String(atOnce, UTF_8), shown);
      List<String> back = outcome(format, input(written));
      if (!back.isEmpty() && back.get(back.size() - 1).contains("`Tsv(")) {
        // Lines that are each a full row are the one thing that TSV must be told about.
        assertTrue(back.get(back.size() - 1).contains("quoting = true"), shown);
        back = outcome(format.withQuoting(true), input(written));
        doubted++;
      }
      assertEquals(printed(asRead(rows, format)), back, shown);
    }
    assertTrue(doubted > 0 && refused > 0);
  }

  private static String text(Samples samples) {
    return samples.random.nextInt(3) == 0 ? samples.pick(AWKWARD) : samples.text();
  }

  private static Value row(Samples samples, Keys keys) {
    return new DataRecord(
        keys,
        keys.names().stream().map(name -> new StringValue(text(samples))).toArray(Value[]::new));
  }

  /** A column comes back under its position if its name is empty, or is not written. */
  private static List<Value> asRead(List<Value> rows, CsvFormat format) {
    List<Value> read = new ArrayList<>();
    for (Value value : rows) {
      DataRecord row = (DataRecord) value;
      List<String> names =
          IntStream.range(0, row.size())
              .mapToObj(
                  i ->
                      format.hasHeader() && !row.keys().name(i).isEmpty()
                          ? row.keys().name(i)
                          : "cols" + i)
              .toList();
      Keys keys = format.hasHeader() ? Keys.sorted(names) : Keys.fixed(names);
      Value[] cells =
          keys.names().stream().map(name -> row.value(names.indexOf(name))).toArray(Value[]::new);
      read.add(new DataRecord(keys, cells));
    }
    return read;
  }
}
