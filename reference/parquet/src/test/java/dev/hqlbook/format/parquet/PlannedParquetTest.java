package dev.hqlbook.format.parquet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.Hql;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.host.MemoryHost;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan reads and writes Parquet in parts, with the results of the reference and of DuckDB. */
class PlannedParquetTest {
  private static final String ROWS =
      """
      SELECT i AS id, (i - 7000)::INTEGER AS n, (i / 8)::DECIMAL(30, 3) AS price,
        CASE WHEN i = 9000 THEN 'NaN'::DOUBLE ELSE i END AS x,
        CASE WHEN i >= 4096 THEN i % 7 END AS late, DATE '2000-01-01' + i::INTEGER AS day,
        chr((CASE WHEN i < 6000 THEN 65 WHEN i < 9000 THEN 65000 ELSE 128000 END + i // 1000)::INTEGER) AS word,
        (18446744073709539615::HUGEINT + i)::UBIGINT AS big, i > 9000 AS yes,
        {a: i % 3, b: [i, NULL]} AS nested, MAP {i % 2: 'v'} AS pairs
      FROM range(12000) t(i)
      """;

  @TempDir static Path folder;
  private static byte[] file;

  private record Outcome(boolean ok, String output, String errors, String written) {}

  @BeforeAll
  static void writeTheFile() throws SQLException, IOException {
    Path path = folder.resolve("in.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute("COPY (" + ROWS + ") TO '" + path + "' (ROW_GROUP_SIZE 2048)");
    }
    file = Files.readAllBytes(path);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          .id == 4095; id = 4095
          .id >= 4095 and .id < 6145; id >= 4095 AND id < 6145
          6144 > .id and .id > 6142; id = 6143
          .id <= 2048; id <= 2048
          .n < -6999.5; n < -6999.5
          .n != 0; n != 0
          .price >= 767.875; price >= 767.875
          .x == 9001; x = 9001
          .late > 5; late > 5
          .late == none; late IS NULL
          .id < 5 or .id > 11990; id < 5 OR id > 11990
          .day > Date("2030-01-01"); day > '2030-01-01'
          .word > chr(65007); word > chr(65007)
          .word == "C"; word = 'C'
          .big > 18446744073709551000.0; big > 18446744073709551000
          .yes == true; yes
          .id == "5"; false
          """)
  void aFilterKeepsTheRowsThatDuckDbKeeps(String filter, String where) throws Exception {
    Outcome outcome = agreed("source(file(\"in.parquet\")) | filter(" + filter + ") | size");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet count = sql.executeQuery("SELECT count(*) FROM (" + ROWS + ") WHERE " + where)) {
      count.next();
      assertEquals(count.getLong(1) + "\n", outcome.output, outcome.errors);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "filter(r => r.x < 5) | size",
        "filter(r => r.word > 5 and r.id < 0) | size",
        "filter(1 / (.id - 9000) > 5 and .id < 9) | size",
        "filter(r => r.id < 1 / 0) | size",
        "map({v: .id given .id != 11000 otherwise .word}) | sink(file(\"out.parquet\"))"
      })
  void aFailureIsNotSkipped(String steps) throws IOException {
    assertTrue(
        agreed("tap(file(\"in.parquet\")) | finite | " + steps).errors.startsWith("evaluation"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size",
        "map({a: .nested.b, p: .pairs}) | sink(stdout, Json)",
        "group(.late) | map({k: .key, sum: .items | map(.price) | sum}) | sink(stdout, Csv)",
        "sink(file(\"out.parquet\"))",
        "map({id: .id, nested: .nested}) | target(file(\"out.parquet\"))",
        "sort(desc(.id)) | sink(file(\"out.parquet\"))"
      })
  void aPlanChangesNothing(String steps) throws IOException {
    Outcome outcome = agreed("tap(file(\"in.parquet\")) | finite | " + steps);
    assertTrue(outcome.ok, outcome.errors);
  }

  /** The file begins with the first row group's first column, which is {@code id}. */
  @Test
  void whatIsNotReadMayBeDamaged() throws IOException {
    byte[] damaged = file.clone();
    Arrays.fill(damaged, 4, 40, (byte) 0xFF);
    String read = "source(file(\"in.parquet\")) | ";
    assertFalse(run(read + "size", damaged, 0).ok);
    assertFalse(run(read + "filter(.id >= 2047) | size", damaged, 64).ok);
    assertEquals("9952\n", run(read + "filter(.id >= 2048) | size", damaged, 64).output);
    assertEquals("4999\n", run(read + "map(.n) | max", damaged, 64).output);
  }

  private static Outcome agreed(String program) throws IOException {
    Outcome plain = run(program, file, 0);
    assertEquals(plain, run(program, file, 1 << 12));
    return plain;
  }

  private static Outcome run(String program, byte[] input, int partBytes) throws IOException {
    MemoryHost host =
        MemoryHost.builder()
            .variable(Run.PART_BYTES, "" + partBytes)
            .file("in.parquet", input)
            .build();
    boolean ok = Hql.run(program, host);
    Path out = host.workingDirectory().resolve("out.parquet");
    String written = Files.exists(out) ? Files.readString(out, StandardCharsets.ISO_8859_1) : "";
    return new Outcome(ok, host.output(), host.errors(), written);
  }
}
