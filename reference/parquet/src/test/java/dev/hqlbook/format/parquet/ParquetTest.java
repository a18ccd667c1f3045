package dev.hqlbook.format.parquet;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.json;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.jimfs.Jimfs;
import dev.hqlbook.Hql;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.host.SystemHost;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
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
  private static final String COLUMNS =
      "SELECT column_name || ' ' || column_type FROM (DESCRIBE SELECT * FROM FILE)";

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
          '\\xFF\\x00'::BLOB => 0xff00
          '00112233-4455-6677-8899-aabbccddeeff'::UUID => "00112233-4455-6677-8899-aabbccddeeff"
          DATE '1969-12-31' => 1969-12-31
          DATE '10000-01-01' => "+10000-01-01"
          'infinity'::DATE => "infinity"
          TIME '24:00:00' => "24:00:00"
          TIME '01:02:03.25' => "01:02:03.25"
          TIMETZ '01:02:03+00' => "01:02:03Z"
          TIMESTAMP '1969-12-31 23:59:59.5' => 1969-12-31T23:59:59.5
          '-infinity'::TIMESTAMP => "-infinity"
          TIMESTAMP_MS '2024-02-29 10:00:00' => 2024-02-29T10:00:00
          TIMESTAMP_NS '2024-02-29 10:00:00.123456789' => 2024-02-29T10:00:00.123456789
          TIMESTAMPTZ '2024-02-29 10:00:00+01' => 2024-02-29T09:00:00Z
          INTERVAL '14 months 2 days 3.5 seconds' => "P14M2DT3.5S"
          [[1, NULL], [], NULL] => [[1, none], [], none]
          [1, 2]::INTEGER[2] => [1, 2]
          [{'a': 1}, NULL] => [{a: 1}, none]
          {'z': [1], 'a': {'b': NULL::INT}} => {a: {b: none}, z: [1]}
          MAP {2: ['x'], 1: NULL} => {"1": none, "2": ["x"]}
          {'a': [1, 2], 'd': DATE '2024-01-02'}::VARIANT => {a: [1, 2], d: 2024-01-02}
          """)
  void readsAndCopiesEachTypeOfDuckDb(String expression, String expected) throws Exception {
    assertEquals(List.of("{v: " + expected + "}"), fromDuck("SELECT " + expression + " AS v", ""));
    assertCopiesAreTheSame();
  }

  @Test
  void readsEveryTypeThatDuckDbListsForItsOwnTests() throws Exception {
    // DuckDB itself refuses to write a negative interval and a struct with no field.
    String columns = "COLUMNS(lambda c: c NOT IN ('interval', 'empty_struct'))";
    List<String> rows = fromDuck("SELECT " + columns + " FROM test_all_types()", "");
    assertEquals(3, rows.size(), rows.get(rows.size() - 1));
    assertTrue(rows.get(2).startsWith("{"), rows.get(2));
    assertCopiesAreTheSame();
  }

  /** Copies the file that DuckDB last wrote, as {@code target} and as {@code sink} do. */
  private void assertCopiesAreTheSame() throws Exception {
    byte[] original = Files.readAllBytes(folder.resolve("duck.parquet"));
    List<Value> rows = Codecs.values(Formats.PARQUET, input(original));
    for (byte[] copy :
        List.of(
            Codecs.whole(Formats.PARQUET, new ListValue(rows)),
            Codecs.pieces(Formats.PARQUET, rows))) {
      for (String query : List.of(COLUMNS, "SELECT t::VARCHAR FROM FILE t")) {
        assertEquals(inDuck(original, query), inDuck(copy, query));
      }
    }
  }

  /** The file {@code out.parquet} that a program writes, with DuckDB's last as its input. */
  private byte[] written(String program) throws IOException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    try (SystemHost host = new SystemHost(folder, InputStream.nullInputStream(), said, said)) {
      assertTrue(Hql.run(program, host), () -> said.toString(ISO_8859_1));
    }
    return Files.readAllBytes(folder.resolve("out.parquet"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          source(IN) | filter(r => false) ==> z TINYINT; a DECIMAL(4,2); m MAP(INTEGER, FLOAT)
          source(IN) | map(r => r | with("z", 128)) ==> z BIGINT; a DECIMAL(4,2); m MAP(INTEGER, FLOAT)
          source(IN) | map(r => r | with("a", 0.125)) ==> z TINYINT; a DECIMAL(38,3); m MAP(INTEGER, FLOAT)
          source(IN) | map(r => r | with("a", 1)) ==> z TINYINT; a BIGINT; m MAP(INTEGER, FLOAT)
          source(IN) | map(r => {z: r.z, k: r.m}) ==> k MAP(INTEGER, FLOAT); z BIGINT
          [{d: Date("2031-05-04"), b: Bytes("a"), l: [{x: 0.5}]}] ==> b BLOB; d DATE; l STRUCT(x DECIMAL(38,1))[]
          [{t: DateTime("2031-05-04T00:00:00"), u: Instant(unix_seconds = 1)}] ==> t TIMESTAMP; u TIMESTAMP WITH TIME ZONE
          type R { z: Int, p?: Pair<Date, Float> }; rows: List<R> = []; rows ==> z BIGINT; p STRUCT("first" DATE, "second" DOUBLE)
          type R { s?: Set<Bool>, m?: Map<String, Int> }; [R()] ==> s BOOLEAN[]; m MAP(VARCHAR, BIGINT)
          type R { n: Int, next?: R }; [R(n = 1, next = R(n = 2))] ==> n BIGINT; next STRUCT(n BIGINT, "next" VARCHAR)
          """)
  void choosesTheSchema(String rows, String expected) throws Exception {
    fromDuck("SELECT 1::TINYINT AS z, 1.5::DECIMAL(4, 2) AS a, MAP {1: 0.1::FLOAT} AS m", "");
    String program = rows.replace("IN)", "file(\"duck.parquet\"))").replace("; ", "\n");
    for (String step : List.of("target", "sink")) {
      byte[] file = written(program + " | " + step + "(file(\"out.parquet\"))");
      assertEquals(expected, String.join("; ", inDuck(file, COLUMNS)), step);
    }
  }

  /** Arrow and Spark write these types, and DuckDB does not. */
  @Test
  void halvesAndInt96AreStoredAsTheyWereRead() {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required fixed_len_byte_array(2) h (FLOAT16); required int96 t; }");
    for (int bits = 0; bits <= 0x7C00; bits++) {
      assertStoredAgain(schema.getType("h"), new byte[] {(byte) bits, (byte) (bits >> 8)});
      assertStoredAgain(schema.getType("h"), new byte[] {(byte) bits, (byte) (bits >> 8 | 0x80)});
    }
    assertStoredAgain(schema.getType("t"), new byte[] {1, 2, 3, 4, 5, 0, 0, 0, 9, 9, 37, 0});
    assertNull(ScalarColumn.of(schema.getType("h").asPrimitiveType()).encode(new FloatValue(0.1)));
  }

  private static void assertStoredAgain(Type type, byte[] bytes) {
    Binary stored = Binary.fromConstantByteArray(bytes);
    List<Value> read = new ArrayList<>();
    new LeafConverter(type.asPrimitiveType(), read::add).addBinary(stored);
    assertEquals(stored, ScalarColumn.of(type.asPrimitiveType()).encode(read.get(0)));
  }

  @Test
  void aJavaCallerGetsTheBytesOfStandardOutput() {
    MemoryHost host = MemoryHost.builder().build();
    assertTrue(Hql.run("[{depth: -1}, {depth: 255}] | target(stdout, Parquet)", host));
    FormatInput printed = FormatInput.of("in", new ByteArrayInputStream(host.outputBytes()));
    assertEquals(List.of("{depth: -1}", "{depth: 255}"), outcome(Formats.PARQUET, printed));
  }

  @Test
  void aFileOfTheFirstReleaseOpensWhole() {
    InputStream stored = ParquetTest.class.getResourceAsStream("written-by-0.1.0.parquet");
    assertEquals(
        List.of(
            "{b: true, day: \"2031-05-04\", f: 2.5, i: 1, nest: \"{\\\"a\\\":[1]}\", none_: none}",
            "{b: none, day: none, f: 3.0, i: none, nest: none, none_: none}"),
        outcome(Formats.PARQUET, FormatInput.of("in", stored)));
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
    GroupConverter root = GroupConverters.record(schema, StructColumn.of(schema), read::add);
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
        List.of("true 1.0 1 [1] 9007199254740993.0", "0.5 2 0.12345678901234567890 é 0.5"),
        inDuck(file, "SELECT concat_ws(' ', b, f, i, long, mix, nest::VARCHAR, wide) FROM FILE"));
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
