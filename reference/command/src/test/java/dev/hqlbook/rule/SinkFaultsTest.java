package dev.hqlbook.rule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.format.compression.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which file sinks are known to lose or mangle data. */
class SinkFaultsTest {
  private final ScriptedHost host = new ScriptedHost();

  @Test
  void singlesAndBatchesMakeOneArray() {
    host.send("{'n':1}").send("[{'n':2},{'n':3}]", "[]").send("{'n':4}");
    assertEquals(0, host.run(Map.of("path", "a", "fileType", "json", "batchSize", 2)));
    assertEquals("[{'n':1},{'n':2},{'n':3},{'n':4}]", host.text("a"));
  }

  @Test
  void aSecondRunReplacesTheFirst() {
    Map<String, String> action = Map.of("path", "a", "fileType", "json");
    host.send("{'n':1}", "{'n':2}").run(action);
    host.send("{'n':3}").run(action);
    assertEquals(Map.of("a", "[{'n':3}]"), host.files());
  }

  @Test
  void anOpenFileEndsOnAWholeLine() {
    String line = "{'s':'" + "x".repeat(30_000) + "'}";
    List<String> seen = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      host.send(line, line, line).then(() -> seen.add(host.text("a")));
    }
    host.run(Map.of("path", "a"));
    String three = (line + "\n").repeat(3);
    assertEquals(List.of(three, three.repeat(2), three.repeat(3)), seen);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 500})
  void aRecordShowsWithinASecondOfSilence(int paths) {
    List<String> seen = new ArrayList<>();
    host.send(records(paths, paths)).advance(1000).then(() -> seen.add(host.text("0")));
    host.run(Map.of("path", "{{.d}}"));
    assertEquals(List.of("{'d':0,'n':0}\n"), seen);
  }

  @Test
  void aFrozenClockStillGivesEachFileItsOwnName() {
    host.send(records(1000, 1))
        .run(Map.of("path", "a", "rollingCount", 1, "rollingNamePattern", "suffix"));
    Map<String, String> expected = new HashMap<>();
    for (int n = 0; n < 1000; n++) {
      expected.put("a-" + (ScriptedHost.START + n), "{'d':0,'n':" + n + "}\n");
    }
    assertEquals(expected, host.files());
  }

  @Test
  void rollingWithNoPatternKeepsEveryFile() {
    host.send(records(5, 1));
    host.run(
        "SELECT n FROM s", Map.of("path", "a.x", "rollingCount", 2, "rollingNamePattern", "none"));
    assertEquals(
        Map.of(
            "a.x",
            "{'n':0}\n{'n':1}\n",
            "a_000001.x",
            "{'n':2}\n{'n':3}\n",
            "a_000002.x",
            "{'n':4}\n"),
        host.files());
  }

  @Test
  void everyCsvFileHasOneHeader() {
    for (String record : records(300, 100)) {
      host.send(record).advance(100);
    }
    host.run(csv("path", "{{.d}}.csv", "rollingCount", 2));
    assertEquals(200, host.names().size());
    for (int d = 0; d < 100; d++) {
      assertEquals("d,n\n%d,%d\n%d,%d\n".formatted(d, d, d, d + 100), host.text(d + ".csv"));
      assertEquals("d,n\n%d,%d\n".formatted(d, d + 200), host.text(d + "_000001.csv"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZSTD"})
  void compressedFilesAreWholeHoweverTheyEnd(Compression method) {
    Map<String, ?> action =
        Map.of(
            "path", "{{.d}}", "fileType", "json", "compression", method.label(), "rollingCount", 2);
    assertEquals(0, host.send("{'d':'a'}", "{'d':'a'}", "{'d':'a'}").run(action));
    assertEquals(143, host.send("{'d':'b'}").kill().send("{'d':'b'}").run(action));
    assertEquals("[{'d':'a'},{'d':'a'}]", host.text("a", method));
    assertEquals("[{'d':'a'}]", host.text("a_000001", method));
    assertEquals("[{'d':'b'}]", host.text("b", method));
  }

  @Test
  void overwritingALongerGzipFileLeavesNoTail() throws IOException {
    host.send("{'n':1}").run(Map.of("path", "fresh.gz"));
    host.send(records(2000, 7)).run(Map.of("path", "a.gz"));
    host.send("{'n':1}").run(Map.of("path", "a.gz"));
    assertEquals("{'n':1}\n", host.text("a.gz", Compression.GZIP));
    assertEquals(
        -1, Files.mismatch(host.directory.resolve("a.gz"), host.directory.resolve("fresh.gz")));
  }

  @Test
  void thousandsOfPathsShareFewDescriptorsAndFewOpenings() {
    assertEquals(0, host.send(records(30_000, 5000)).run(csv("path", "{{.d}}")));
    assertTrue(host.mostOpen <= 32, host.mostOpen + " open at once");
    assertTrue(host.openings <= 2 * 5000, host.openings + " openings");
    assertEquals(0, host.open);
    for (int d = 0; d < 5000; d++) {
      StringBuilder rows = new StringBuilder("d,n\n");
      for (int n = d; n < 30_000; n += 5000) {
        rows.append(d).append(',').append(n).append('\n');
      }
      assertEquals(rows.toString(), host.text("" + d));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/x", "a/../../x", "link/x", "dangling"})
  void aFieldCannotLeadOutOfTheDirectory(String device) throws IOException {
    Files.createSymbolicLink(host.directory.resolve("link"), host.directory.getRoot());
    Files.createSymbolicLink(host.directory.resolve("dangling.csv"), host.directory.resolve("/x"));
    assertEquals(
        1, host.send("{'d':'" + device + "'}", "{'d':'a..b'}").run(csv("path", "{{.d}}.csv")));
    String text = "{\"error\": \"path traversal detected in file sink path: '" + device + ".csv'\"";
    assertTrue(host.errors().startsWith(text), host.errors());
    assertEquals(List.of("a..b.csv"), host.names());
  }

  @Test
  void allMissingDirectoriesAreMade() {
    host.send("{'n':1}").run(Map.of("path", "a/b/c/out.txt"));
    assertEquals(Map.of("a/b/c/out.txt", "{'n':1}\n"), host.files());
  }

  @Test
  void csvNumbersHaveNoExponent() {
    host.send("{'x':12345678.5}", "{'x':1e21}", "{'x':1e-7}");
    host.run("SELECT x, x * 1.0 AS y FROM s", csv("path", "a"));
    assertEquals(
        "x,y\n12345678.5,12345678.5\n1000000000000000000000,1000000000000000000000.0\n0.0000001,0.0000001\n",
        host.text("a"));
  }

  @Test
  void aTabDelimiterIsARealTab() {
    host.send("{'a':'x,y','b':'p\\tq'}").run(csv("path", "a", "delimiter", "\t"));
    assertEquals("a\tb\nx,y\t'p\tq'\n", host.text("a"));
  }

  /** Records numbered from 0, dealt in turn to so many devices. */
  static String[] records(int count, int devices) {
    return IntStream.range(0, count)
        .mapToObj(n -> "{'d':" + n % devices + ",'n':" + n + "}")
        .toArray(String[]::new);
  }

  /** The properties of CSV with a header, and these names and values too. */
  static Map<String, Object> csv(Object... more) {
    Map<String, Object> action =
        new HashMap<>(Map.of("fileType", "csv", "format", "delimited", "hasHeader", true));
    for (int i = 0; i < more.length; i += 2) {
      action.put((String) more[i], more[i + 1]);
    }
    return action;
  }
}
