package dev.hqlbook.format.parquet;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static dev.hqlbook.format.catalog.Codecs.pieces;
import static dev.hqlbook.format.catalog.Codecs.whole;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.TableRows;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is written as Parquet reads back, or is refused. */
class ParquetRoundTripTest {
  @Test
  void parquetRowsComeBack() throws IOException {
    for (int seed = 0; seed < 20; seed++) {
      Samples samples = new Samples(seed);
      List<Value> rows = samples.upTo(50, () -> typedRow(samples));
      Value back =
          new ListValue(Codecs.values(Formats.PARQUET, input(pieces(Formats.PARQUET, rows))));
      assertTrue(Equality.equal(new ListValue(rows), back), "seed " + seed);
    }
  }

  private static Value typedRow(Samples samples) {
    Map<String, Value> row = new HashMap<>();
    row.put("flag", BoolValue.of(samples.random.nextBoolean()));
    row.put("a.count", new IntValue(samples.random.nextLong()));
    row.put("size é", new FloatValue(samples.random.nextGaussian()));
    row.put("text", new StringValue(samples.text()));
    row.replaceAll((key, value) -> samples.random.nextInt(5) == 0 ? Empty.NULL : value);
    return DataRecord.of(row);
  }

  @Test
  void anEmptyTableHasItsColumnsInParquet() throws IOException {
    List<String> columns = List.of("tonnes", "berth");
    Value empty = new ListValue(new TableRows<>(columns, List.of()));
    for (byte[] file :
        List.of(
            whole(Formats.PARQUET, empty), pieces(Formats.PARQUET.forTable(columns), List.of()))) {
      assertEquals(List.of(), outcome(Formats.PARQUET, input(file)));
      // The schema lies in the footer, unpacked.
      assertTrue(new String(file, UTF_8).matches("(?s).*tonnes.*berth.*"));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.hqlbook.format.catalog.Samples#taggedYaml")
  void aYamlTagIsRefused(String document) {
    Value value = Codecs.values(Formats.YAML, FormatInput.of("in", document)).get(0);
    Failure failure = assertThrows(Failure.class, () -> whole(Formats.PARQUET, value));
    assertTrue(failure.getMessage().contains("has the YAML tag"), failure.getMessage());
    assertThrows(Failure.class, () -> pieces(Formats.PARQUET, List.of(value)));
  }
}
