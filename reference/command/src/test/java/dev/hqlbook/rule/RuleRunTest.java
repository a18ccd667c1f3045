package dev.hqlbook.rule;

import static dev.hqlbook.rule.ScriptedHost.START;
import static dev.hqlbook.rule.SinkFaultsTest.csv;
import static dev.hqlbook.rule.SinkFaultsTest.records;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleRunTest {
  private static final String GUSTS = "select * FROM masts WHERE knots>50";

  private final ScriptedHost host = new ScriptedHost();

  @Test
  void aCheckIntervalAloneNeverRolls() {
    host.send("{'knots':51}", "{'knots':50}").advance(60_000).send("{'knots':52}");
    Map<String, ?> action =
        Map.of(
            "path", "/var/gusts.log", "checkInterval", 2000, "fileType", "lines", "format", "json");
    assertEquals(0, host.run(GUSTS, action));
    assertEquals(Map.of("../var/gusts.log", "{'knots':51}\n{'knots':52}\n"), host.files());
  }

  @Test
  void eachPathRollsByItsOwnCountAndAge() {
    host.send(Collections.nCopies(2_501, "{'berth':'a','knots':60}").toArray(String[]::new));
    host.advance(1_800_000).send("{'berth':'b','knots':70}").advance(2_400_000);
    host.send("{'berth':'a','knots':61}", "{'berth':'b','knots':71}");
    Map<String, Object> action = csv("path", "{{.berth}}.csv", "delimiter", ",");
    action.putAll(Map.of("rollingInterval", 3_600_000, "checkInterval", 600_000));
    action.putAll(Map.of("rollingCount", 2_500, "rollingNamePattern", "prefix"));
    assertEquals(0, host.run(GUSTS, action));
    String header = "berth,knots\n";
    assertEquals(
        Map.of(
            START + "-a.csv", header + "a,60\n".repeat(2_500),
            (START + 1) + "-a.csv", header + "a,60\n",
            (START + 4_200_000) + "-a.csv", header + "a,61\n",
            (START + 1_800_000) + "-b.csv", header + "b,70\nb,71\n"),
        host.files());
  }

  @Test
  void runningOutOfMemoryIsALineOfJsonAndClosesTheFile() {
    host.send("{'knots':51}")
        .then(
            () -> {
              throw new OutOfMemoryError();
            });
    assertEquals(1, host.run(GUSTS, Map.of("path", "a.json", "fileType", "json")));
    assertEquals(
        "{\"error\": \"the rule ran out of memory after reading document 1 of <stdin>\"}\n",
        host.errors());
    assertEquals(Map.of("a.json", "[{'knots':51}]"), host.files());
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(Map.of("path", ""), "path must not be empty"),
        arguments(Map.of("path", 3), "path must be a string, not 3"),
        arguments(Map.of("path", "out/"), "the path 'out/' is a directory"),
        arguments(Map.of("path", "a/../b"), "path traversal detected in file sink path: 'a/../b'"),
        arguments(Map.of("path", "{{.a"), "path has a {{ that is not closed"),
        arguments(Map.of("path", "first"), "two actions have the path 'first'"),
        arguments(Map.of("path", "/rule.json"), "/rule.json: this run reads the file"),
        arguments(Map.of("rollingInterval", -1), "rollingInterval must be a whole number"),
        arguments(Map.of("checkInterval", 0.5), "checkInterval must be a whole number"),
        arguments(Map.of("lingerInterval", "1s"), "lingerInterval must be a whole number"),
        arguments(Map.of("rollingInterval", 1, "checkInterval", 0), "checkInterval must not be 0"),
        arguments(
            Map.of("fileType", "xml"), "fileType must be lines, json, csv or parquet, not 'xml'"),
        arguments(Map.of("format", "binary"), "format must be json, delimited or parquet"),
        arguments(
            Map.of("fileType", "json", "format", "delimited"),
            "fileType json needs the format json"),
        arguments(Map.of("rollingNamePattern", "infix"), "rollingNamePattern must be prefix"),
        arguments(Map.of("compression", "zip"), "compression must be gzip"),
        arguments(
            Map.of("format", "parquet", "compression", "gzip"), "compression does not go with"),
        arguments(Map.of("hasHeader", "yes"), "hasHeader must be true or false"),
        arguments(csv("delimiter", "\""), "delimiter must not hold a quote"),
        arguments(csv("dataTemplate", "{{.a}}!"), "dataTemplate must be a JSON object"),
        arguments(Map.of("fields", "a"), "fields must be a list of strings"),
        arguments(Map.of("fields", List.of("a", "a")), "fields names 'a' twice"),
        arguments(
            Map.of("fields", List.of("a"), "excludeFields", List.of("b")),
            "fields does not go with excludeFields"),
        arguments(Map.of("resendPriority", 2), "resendPriority must be -1, 0 or 1"),
        arguments(
            Map.of("rollingHook", "s3"),
            "rollingHook must be one of diary, manifest, move, not 's3'"),
        arguments(Map.of("rollingHook", "move"), "rollingHookProps.to is required"),
        arguments(Map.of("rollingHookProps", Map.of()), "rollingHookProps needs a rollingHook"),
        arguments(
            hook("move", Map.of("to", "a", "fast", true)),
            "unknown property 'rollingHookProps.fast'"),
        arguments(hook("move", Map.of("to", "../a")), "path traversal detected"),
        arguments(
            hook("manifest", Map.of("path", "second")), "the path 'second' is the sink's own"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aBadActionIsRefusedBeforeAnyFileIsTouched(Map<String, ?> bad, String start) {
    Map<String, Object> second = new HashMap<>(bad);
    second.putIfAbsent("path", "second");
    assertEquals(1, host.send("{'n':1}").run(rule(Map.of("path", "first"), second), Map.of()));
    assertTrue(host.errors().startsWith("{\"error\": \"" + start), host.errors());
    assertEquals(List.of(), host.names());
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/b.jsonl", "./in//b.jsonl", "alias", "twin", "in/{{.d}}.jsonl"})
  void anInputIsNeverOverwrittenEvenBeforeItsTurn(String path) throws IOException {
    host.put("in/a.jsonl", "{\"d\":\"b\"}\n");
    host.put("in/b.jsonl", "{\"d\":\"c\"}\n");
    Files.createSymbolicLink(host.directory.resolve("alias"), host.directory.resolve("in/b.jsonl"));
    Files.createLink(host.directory.resolve("twin"), host.directory.resolve("in/b.jsonl"));
    assertEquals(1, host.run(rule(Map.of("path", path, "ifExists", "replace")), Map.of("s", "in")));
    assertTrue(host.errors().contains("would destroy its input"), host.errors());
    assertEquals("{'d':'c'}\n", host.text("in/b.jsonl"));
  }

  @Test
  void pathsThatMeetInOneNameOverwriteNothing() {
    host.send("{'d':'a'}", "{'d':'a'}", "{'d':'a_000001'}", "{'d':'./a'}", "{'d':'list'}");
    Map<String, Object> action = hook("manifest", Map.of("path", "list"));
    action.putAll(Map.of("path", "{{.d}}", "rollingCount", 1));
    assertEquals(0, host.run(action));
    Map<String, String> files = host.files();
    assertEquals(5, files.remove("list").lines().count());
    assertEquals(
        Map.of(
            "a", "{'d':'a'}\n",
            "a_000001", "{'d':'a'}\n",
            "a_000001_000001", "{'d':'a_000001'}\n",
            "a_000002", "{'d':'./a'}\n",
            "list_000001", "{'d':'list'}\n"),
        files);
  }

  @Test
  void aRecordThatNamesNoFileFailsAlone() {
    List<String> bad =
        List.of("null", "[1]", "''", "'.'", "'a/b'", "'x\\u0000'", "'" + "é".repeat(200) + "'");
    host.send("{'d':'a'}");
    bad.forEach(value -> host.send("{'d':" + value + "}"));
    assertEquals(1, host.send("7", "{'d':'a'}").run(Map.of("path", "out/{{.d}}")));
    assertEquals(bad.size() + 1, host.errors().lines().count(), host.errors());
    assertEquals(Map.of("out/a", "{'d':'a'}\n{'d':'a'}\n"), host.files());
  }

  @Test
  void aFullDiskFailsTheRunAndTearsNoLine() {
    host.send(records(3, 1)).then(() -> host.diskLeft = 5).send("{'d':0,'n':3}").send("{'d':1}");
    assertEquals(1, host.run("SELECT n FROM s", Map.of("path", "a", "rollingCount", 2)));
    assertEquals(
        "{\"error\": \"a_000001: No space left on device (os error 28)\"}\n", host.errors());
    assertEquals(Map.of("a", "{'n':0}\n{'n':1}\n", "a_000001", "{'n':2}\n"), host.files());
    assertEquals(0, host.open);
  }

  @Test
  void aFileThatCouldNotBeClosedReachesNoHook() {
    Map<String, Object> action = hook("move", Map.of("to", "done"));
    action.putAll(Map.of("path", "a", "fileType", "json"));
    assertEquals(1, host.send("{'n':1}").then(() -> host.diskLeft = 0).run(action));
    assertEquals(List.of("a"), host.names());
  }

  @Test
  void aHookIsGivenEveryWholeFileAndClosedLast() {
    Map<String, Object> action = hook(new DiaryHook().name(), Map.of("into", "diary"));
    action.putAll(Map.of("path", "a", "fileType", "json", "rollingInterval", 10, "dataField", "n"));
    host.send("{'n':1}").advance(20).send("{'n':2}", "{'n':3}").kill();
    assertEquals(143, host.run(action));
    assertEquals("{\"error\": \"the hook diary failed on a: too few\"}\n", host.errors());
    assertEquals("set up\n/work/a [1]\n/work/a_000001 [2,3]\n", host.text("diary"));
  }

  @Test
  void aStopCutsShortNeitherAFooterNorAHook() {
    Map<String, Object> action = hook("manifest", Map.of("path", "list"));
    action.putAll(
        Map.of("path", "d".repeat(200) + "/{{.n}}", "fileType", "json", "dataField", "s"));
    for (int n = 0; n < 600; n++) {
      host.send("{'n':" + n + ",'s':'" + "x".repeat(n) + "'}");
    }
    assertEquals(143, host.kill().run(action));
    assertEquals("", host.errors());
    assertEquals(600, host.text("list").lines().count());
    for (int n = 0; n < 600; n++) {
      assertEquals("['" + "x".repeat(n) + "']", host.text("d".repeat(200) + "/" + n));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{.d}}.txt", "{{.d}}.gz", "{{.d}}.zst", "{{.d}}.parquet"})
  void aDiskThatFillsAtAnyPointIsAnError(String path) {
    for (int room = 0; room < 700; room += 99) {
      ScriptedHost tight = new ScriptedHost();
      tight.diskLeft = room;
      assertEquals(1, tight.send(records(80, 40)).run(Map.of("path", path)));
      assertTrue(
          tight.errors().endsWith(": No space left on device (os error 28)\"}\n"), tight.errors());
      assertEquals(0, tight.open);
    }
  }

  @Test
  void brokenInputStillClosesTheFiles() {
    assertEquals(1, host.send("{'n':1}", "{oops").run(Map.of("path", "a", "fileType", "json")));
    assertTrue(
        host.errors().startsWith("{\"error\": \"<stdin>: not JSON at line 2"), host.errors());
    assertEquals("[{'n':1}]", host.text("a"));
  }

  @Test
  void aLateParquetMisfitRolls() {
    List<String> lines = new ArrayList<>();
    for (int n = 0; n < 12_000; n++) {
      lines.add("{'n':" + n + "}");
    }
    lines.add("{'n':'text'}");
    assertEquals(0, host.send(lines.toArray(String[]::new)).run(Map.of("path", "p/a.parquet")));
    assertEquals(List.of("p/a.parquet", "p/a_000001.parquet"), host.names());
    Map<String, ?> back =
        Map.of("sql", "SELECT n FROM s", "actions", List.of(Map.of("file", Map.of("path", "all"))));
    assertEquals(0, host.run(back, Map.of("s", "p")));
    assertEquals(12_001, host.text("all").lines().count());
    assertTrue(host.text("all").endsWith("{'n':11999}\n{'n':'text'}\n"));
  }

  private static Map<String, Object> hook(String name, Map<String, ?> properties) {
    return new HashMap<>(Map.of("rollingHook", name, "rollingHookProps", properties));
  }

  private static Map<String, ?> rule(Map<?, ?>... actions) {
    return Map.of(
        "sql",
        "SELECT * FROM s",
        "actions",
        Stream.of(actions).map(a -> Map.of("file", a)).toList());
  }
}
