package dev.hqlbook.format.parquet;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.json;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.jimfs.Jimfs;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet, checked both ways against DuckDB. */
class ParquetTest {
  private static Connection duck;

  @TempDir Path folder;

  @BeforeAll
  static void connect() throws SQLException {
    duck = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    duck.close();
  }

  private List<String> fromDuck(String select, String options) throws Exception {
    Path file = folder.resolve("duck.parquet");
    try (Statement statement = duck.createStatement()) {
      statement.execute("COPY (" + select + ") TO '" + file + "' (FORMAT parquet" + options + ")");
    }
    return outcome(Formats.PARQUET, FormatInput.of("in", Files.newInputStream(file)).ofFile(file));
  }

  private List<String> inDuck(byte[] parquet, String query) throws Exception {
    Path file = Files.write(folder.resolve("ours.parquet"), parquet);
    List<String> rows = new ArrayList<>();
    try (Statement statement = duck.createStatement();
        ResultSet result = statement.executeQuery(query.replace("FILE", "'" + file + "'"))) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          NULL => none
          true => true
          (-128)::TINYINT => -128
          4294967295::UINTEGER => 4294967295
          18446744073709551615::UBIGINT => 18446744073709551615
          0.1::FLOAT => 0.1
          'nan'::DOUBLE => "NaN"
          -1.50::DECIMAL(4, 2) => -1.50
          123456789012.345::DECIMAL(18, 3) => 123456789012.345
          -1234567890123456789012.30::DECIMAL(38, 2) => -1234567890123456789012.30
          'é🙂' => "é🙂"
          'b'::ENUM('a', 'b') => "b"
          '[1]'::JSON => "[1]"
          '\\xFF\\x00'::BLOB => "/wA="
          '00112233-4455-6677-8899-aabbccddeeff'::UUID => "00112233-4455-6677-8899-aabbccddeeff"
          DATE '1969-12-31' => "1969-12-31"
          'infinity'::DATE => "infinity"
          TIME '24:00:00' => "24:00:00"
          TIME '01:02:03.25' => "01:02:03.25"
          TIMETZ '01:02:03+00' => "01:02:03Z"
          TIMESTAMP '1969-12-31 23:59:59.5' => "1969-12-31T23:59:59.5"
          '-infinity'::TIMESTAMP => "-infinity"
          TIMESTAMP_MS '2024-02-29 10:00:00' => "2024-02-29T10:00:00"
          TIMESTAMP_NS '2024-02-29 10:00:00.123456789' => "2024-02-29T10:00:00.123456789"
          TIMESTAMPTZ '2024-02-29 10:00:00+01' => "2024-02-29T09:00:00Z"
          INTERVAL '14 months 2 days 3.5 seconds' => "P14M2DT3.5S"
          [[1, NULL], [], NULL] => [[1, none], [], none]
          [1, 2]::INTEGER[2] => [1, 2]
          [{'a': 1}, NULL] => [{a: 1}, none]
          {'z': [1], 'a': {'b': NULL::INT}} => {a: {b: none}, z: [1]}
          MAP {2: ['x'], 1: NULL} => {"1": none, "2": ["x"]}
          {'a': [1, 2], 'd': DATE '2024-01-02'}::VARIANT => {a: [1, 2], d: "2024-01-02"}
          """)
  void readsEachTypeOfDuckDb(String expression, String expected) throws Exception {
    assertEquals(List.of("{v: " + expected + "}"), fromDuck("SELECT " + expression + " AS v", ""));
  }

  @Test
  void readsEveryTypeThatDuckDbListsForItsOwnTests() throws Exception {
    // DuckDB itself refuses to write a negative interval and a struct with no field.
    String columns = "COLUMNS(lambda c: c NOT IN ('interval', 'empty_struct'))";
    List<String> rows = fromDuck("SELECT " + columns + " FROM test_all_types()", "");
    assertEquals(3, rows.size(), rows.get(rows.size() - 1));
    assertTrue(rows.get(2).startsWith("{"), rows.get(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uncompressed",
        "snappy",
        "gzip",
        "zstd",
        "brotli",
        "lz4",
        "snappy, PARQUET_VERSION V2"
      })
  void readsEachCodecAcrossRowGroups(String codec) throws Exception {
    String select = "SELECT i, i / 2 AS h, 'n' || i AS s, 'd' || i % 3 AS t FROM range(5000) r(i)";
    List<String> rows = fromDuck(select, ", ROW_GROUP_SIZE 2048, COMPRESSION " + codec);
    assertEquals(5000, rows.size(), rows.get(rows.size() - 1));
    assertEquals("{h: 2499.5, i: 4999, s: \"n4999\", t: \"d1\"}", rows.get(4999));
  }

  @Test
  void readsZstdWithTheWindowOfLevel20() throws Exception {
    String text = "ab".repeat(5_000_000);
    List<String> rows =
        fromDuck("SELECT repeat('ab', 5000000) AS s", ", COMPRESSION zstd, COMPRESSION_LEVEL 20");
    assertTrue(rows.equals(List.of("{s: \"" + text + "\"}")));
  }

  @Test
  void aRepeatedNameGetsTheFirstFreeNumber() throws Exception {
    fromDuck("SELECT 1 AS tern, 'x' AS gull, 2.5 AS tern_2, [true] AS skua", "");
    String file = Files.readString(folder.resolve("duck.parquet"), ISO_8859_1);
    byte[] patched = file.replace("gull", "tern").replace("skua", "tern").getBytes(ISO_8859_1);
    assertEquals(
        List.of("{tern: 1, tern_2: 2.5, tern_3: \"x\", tern_4: [true]}"),
        outcome(Formats.PARQUET, input(patched)));
  }

  @Test
  void aRepeatedGroupOfOneRepeatedFieldIsItselfTheElement() {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required group hauls (LIST) { repeated group haul { repeated int32 kg; } } }");
    Group row = new SimpleGroup(schema);
    Group hauls = row.addGroup("hauls");
    hauls.addGroup("haul").append("kg", 7).append("kg", 9);
    hauls.addGroup("haul");
    List<Value> read = new ArrayList<>();
    GroupConverter root = GroupConverters.record(schema, read::add, 1);
    replay(row, root);
    assertEquals(
        List.of("{hauls: [{kg: [7, 9]}, {kg: []}]}"), read.stream().map(Printer::bare).toList());
  }

  /** In a footer, a name follows its length. */
  @Test
  void unnamedFieldsAreNumbered() throws Exception {
    fromDuck("SELECT {'gull': 1, 'skua': {'gull': 'x', 'skua': [2]}} AS v", "");
    String file = Files.readString(folder.resolve("duck.parquet"), ISO_8859_1);
    byte[] patched = file.replaceAll("\4(gull|skua)", "\0").getBytes(ISO_8859_1);
    ByteBuffer bytes = ByteBuffer.wrap(patched).order(ByteOrder.LITTLE_ENDIAN);
    int at = patched.length - 8;
    bytes.putInt(at, bytes.getInt(at) - (file.length() - patched.length));
    assertEquals(
        List.of("{v: {cols0: 1, cols1: {cols0: \"x\", cols1: [2]}}}"),
        outcome(Formats.PARQUET, input(patched)));
  }

  private static void replay(Group group, GroupConverter to) {
    to.start();
    for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
      if (to.getConverter(0).isPrimitive()) {
        to.getConverter(0).asPrimitiveConverter().addInt(group.getInteger(0, i));
      } else {
        replay(group.getGroup(0, i), to.getConverter(0).asGroupConverter());
      }
    }
    to.end();
  }

  @Test
  void duckDbReadsOurColumnsWithEveryDigit() throws Exception {
    List<Value> rows =
        json(
            """
            {"b": true, "i": null, "f": 1, "mix": 1, "wide": 9007199254740993, "nest": [1]}
            {"i": 2, "f": 0.5, "mix": "é", "wide": 0.5, "long": 0.12345678901234567890}
            """);
    byte[] file = Codecs.pieces(Formats.PARQUET, rows);
    assertEquals(
        List.of(
            "{\"b\":true,\"f\":1.0,\"i\":null,\"long\":null,\"mix\":\"1\",\"nest\":\"[1]\",\"wide\":\"9007199254740993\"}",
            "{\"b\":null,\"f\":0.5,\"i\":2,\"long\":\"0.12345678901234567890\",\"mix\":\"é\",\"nest\":null,\"wide\":\"0.5\"}"),
        inDuck(file, "SELECT to_json(t)::VARCHAR FROM FILE t"));
    assertEquals(
        List.of("SNAPPY"), inDuck(file, "SELECT DISTINCT compression FROM parquet_metadata(FILE)"));
    assertEquals(
        List.of("0"),
        inDuck(Codecs.whole(Formats.PARQUET, ListValue.EMPTY), "SELECT count(*) FROM FILE"));
  }

  @Test
  void aLateRowThatDoesNotFitIsRefusedAndTheFileStaysGood() throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    DocumentWriter writer = Formats.PARQUET.writer(file);
    for (int i = 0; i < 10_000; i++) {
      writer.write(DataRecord.of(Map.of("n", new IntValue(1))));
    }
    for (Value misfit : json("{\"n\": 0.5} {\"n\": \"1\"} {\"m\": 1}")) {
      assertFalse(writer.fits(misfit));
      assertThrows(Failure.class, () -> writer.write(misfit));
    }
    for (Value fit : json("{\"n\": null} {} {\"n\": 9007199254740993}")) {
      assertTrue(writer.fits(fit));
      writer.write(fit);
    }
    writer.finish();
    assertEquals(
        List.of("10003 9007199254750993"),
        inDuck(file.toByteArray(), "SELECT count(*) || ' ' || sum(n) FROM FILE"));
  }

  @Test
  void readsFromAnyFileSystem() throws IOException {
    try (FileSystem memory = Jimfs.newFileSystem()) {
      Path file =
          Files.write(memory.getPath("a"), Codecs.pieces(Formats.PARQUET, json("{\"a\": 1}")));
      FormatInput input = FormatInput.of("in", Files.newInputStream(file)).ofFile(file);
      assertEquals(List.of("{a: 1}"), outcome(Formats.PARQUET, input));
    }
  }

  /** Patches a file of DuckDB's. In a footer, a column's name is followed by its codec, doubled. */
  @ParameterizedTest
  @MethodSource("patches")
  void refusesWhatItCannotRead(String old, String patched, String reason) throws Exception {
    fromDuck("SELECT 'heron' AS bird", ", COMPRESSION uncompressed");
    String file = Files.readString(folder.resolve("duck.parquet"), ISO_8859_1);
    assertEquals(
        List.of("in: not readable as Parquet: " + reason),
        outcome(Formats.PARQUET, input(file.replace(old, patched).getBytes(ISO_8859_1))));
  }

  static Stream<Arguments> patches() {
    String codec = "its pages are compressed with %s, which is not supported";
    return Stream.of(
        arguments("heron", "her\377n", "a string of the column `bird` is not UTF-8"),
        arguments("bird\25\0", "bird\25\6", codec.formatted("LZO")),
        arguments("bird\25\0", "bird\25\12", codec.formatted("LZ4")),
        arguments("PAR1", "PARE", "it is encrypted"));
  }

  @Test
  void damageIsAFailure() throws IOException {
    byte[] file =
        Codecs.pieces(Formats.PARQUET, json("{\"a\": \"" + "abcdefghij".repeat(2) + "\"}"));
    assertTrue(
        outcome(Formats.PARQUET, input(Arrays.copyOf(file, file.length - 1)))
            .get(0)
            .contains("footer"));
    file[40]++;
    assertEquals(
        List.of("in: not Parquet: the data is damaged at row 1"),
        outcome(Formats.PARQUET, input(file)));
  }
}
