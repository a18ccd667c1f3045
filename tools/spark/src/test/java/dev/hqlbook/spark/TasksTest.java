package dev.hqlbook.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.host.Host;
import dev.hqlbook.spark.driver.Trace;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pipelines that must give the reference's result, and must do so as tasks. */
class TasksTest {
  private static final Map<String, byte[]> FILES =
      Map.of(
          "notes.csv",
          lines("id,note,day\r\n", "%d,\"line one\r\n\"\"two\"\", and\r\nthree\",2024-01-02\r\n"),
          "bare.csv",
          lines("", "%d;a,b\n"),
          "pretty.json",
          lines("", "{\n  \"id\": %d,\n  \"in\": [\n    {\"z\": 1.50}\n  ]\n}\n"),
          "array.json",
          "[\n{\"id\": 1},\n{\"id\": 2},\n{\"id\": 3}\n]\n".getBytes(UTF_8),
          "marks.txt",
          lines("", "\uFEFFline %d\n"),
          "tags.yaml",
          lines("", "---\n!thing\nid: %d\nwhen: !day 3\nall: [!x 1, y]\n"),
          "shapes.hql",
          "module shapes\ntype Note : Data { id : Int }\nfn twice(n: Int): Int { n * 2 }\n"
              .getBytes(UTF_8));

  private static byte[] lines(String header, String row) {
    return (header + IntStream.range(0, 60).mapToObj(row::formatted).collect(Collectors.joining()))
        .getBytes(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "source(file('notes.csv')) | sort(r => desc(r.id)) | sink(stdout, Csv)",
        "source(file('bare.csv'), Csv(header = false, delimiter = ';')) | sink(stdout, Json)",
        "source(file('pretty.json')) | distinct | sink(stdout, Json)",
        "source(file('array.json'), Json(members = true)) | map(r => r.id)",
        "tap(file('marks.txt')) | filter(line => line != '')",
        "source(file('tags.yaml')) | sort(r => r.id) | sink(stdout, Yaml)",
        "source(files('*s.csv', name_key = 'from'), Csv) | count_by(r => r.from)",
        "type N : Data { id : Int, day : Date }\nsource(file('notes.csv')) | N | sort(n => [n.day, desc(n.id)]) | take(3)",
        "source(file('notes.csv')) | map(r => Pair(Pair({r.id, none}, ok(r.id)), Pair(Path('a/b'), 99999999999999999999.5)))",
        "fn above(least: Int): Int { source(file('pretty.json')) | filter(r => r.id > least) | size }\n[3, 40] | map(above)",
        "import shapes\nids = {4, 8}\nwanted = (n: Int) => ids | contains(shapes.twice(n))\nsource(file('notes.csv')) | shapes.Note | filter(n => wanted(n.id)) | size",
      })
  void runsAsTasks(String quoted) {
    String program = quoted.replace('\'', '"');
    LocalRun plain = LocalRun.plain(FILES, program);
    Trace trace = new Trace();

    assertEquals("", plain.errors());
    assertEquals(plain, LocalRun.onSpark(FILES, 7, trace, program));
    assertEquals(List.of(), trace.repeated());
    assertTrue(trace.finished() > 0);
  }

  /** The NaN and the UUID are left out, since the driver takes over for those. */
  @Test
  void parquetRowsKeepTheirTypesThroughAShuffle() throws IOException {
    Map<String, byte[]> files =
        Map.of("in.parquet", Files.readAllBytes(Path.of("../../book/examples/scalars.parquet")));
    String program =
        "source(file(\"in.parquet\")) | map(.without(\"list\", \"id\")) | distinct | sink(file(\"out.parquet\"))";
    LocalRun plain = LocalRun.plain(files, program);
    Trace trace = new Trace();

    assertEquals("", plain.errors());
    assertEquals(plain, LocalRun.onSpark(files, 7, trace, program));
    assertEquals(List.of(), trace.repeated());
    assertEquals(1, trace.finished());
  }

  /** Each task can order its own keys, so only the driver can see that they have no order. */
  @ParameterizedTest
  @ValueSource(
      strings = {"sort(r => [r.a, r.b])", "top_k(1, r => [r.a, r.b])", "max_by(r => [r.a, r.b])"})
  void keysOfTwoKindsInTwoTasksFail(String step) {
    Map<String, byte[]> files =
        Map.of(
            "in/1.jsonl", "{\"a\":1,\"b\":1000}\n{\"a\":5}\n".getBytes(UTF_8),
            "in/2.jsonl", "{\"a\":2,\"b\":\"xy\"}\n{\"a\":6}\n".getBytes(UTF_8));
    String program = "source(files(\"in/*.jsonl\"), JsonLines) | " + step;
    LocalRun plain = LocalRun.plain(files, program);

    assertTrue(plain.errors().contains("have no order"), plain.errors());
    assertEquals(plain, LocalRun.onSpark(files, 25, new Trace(), program));
  }

  @Test
  void theChapterShowsWhatPlanPrints() throws IOException {
    String chapter = Files.readString(Path.of("../../book/cli/spark.md"));
    Matcher example =
        Pattern.compile("(?s)\\$ hql-spark plan '(.*?)'\n(.*?)(?=\\$ |```)").matcher(chapter);

    assertTrue(example.find());
    do {
      String program = example.group(1).replace("\n> ", "\n");
      assertEquals(
          example.group(2), LocalRun.onSpark(Map.of(), 7, new Trace(), "plan", program).output());
    } while (example.find());
  }

  @Test
  void theHostPassesOnEveryMethod() throws NoSuchMethodException {
    for (Method method : Host.class.getMethods()) {
      assertEquals(
          SparkHost.class,
          SparkHost.class
              .getMethod(method.getName(), method.getParameterTypes())
              .getDeclaringClass(),
          method.getName());
    }
  }
}
