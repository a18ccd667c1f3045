package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rolling sink on a real disk, judged by other people's tools. */
class RollingIT {
  @TempDir Path directory;

  /** More paths than descriptors, so that files are let go of and get several members. */
  @ParameterizedTest
  @CsvSource({"gzip, gz", "zstd, zst"})
  void compressedFilesPassTheirOwnTool(String tool, String extension) throws Exception {
    new ShellFixture(directory).assumeInstalled(tool);
    rule(
        "{'path': 'out/{{.d}}.%s', 'compression': '%s', 'rollingCount': 3000}"
            .formatted(extension, tool));
    String script =
        """
        awk 'BEGIN { for (n = 0; n < 200000; n++) printf "{\\"d\\":%d,\\"n\\":%d,\\"s\\":\\"%0150d\\"}\\n", n % 50, n, n }' > in
        "$TOOLS/bin/hql" rule rule.json < in
        "$TOOL" -qt out/*
        ls out | wc -l | tr -d ' '
        "$TOOL" -dc out/* | sort > found
        sort in | cmp - found
        """;
    assertEquals("100\n", new ShellFixture(directory).with("TOOL", tool).output(script));
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143"})
  void aSignalClosesEveryFile(String signal, int status) throws Exception {
    new ShellFixture(directory).assumeInstalled("zstd");
    rule(
        "{'path': 'a.gz', 'fileType': 'json'}",
        "{'path': 'a.zst', 'fileType': 'json'}",
        "{'path': 'a.parquet'}",
        "{'path': 'seen'}");
    // Not a shell's background job, which would start with SIGINT ignored.
    Process rule =
        new ProcessBuilder(Path.of("bin/hql").toAbsolutePath().toString(), "rule", "rule.json")
            .directory(directory.toFile())
            .start();
    try {
      rule.getOutputStream().write(new byte[] {'{', '"', 'n', '"', ':', '1', '}', '\n'});
      rule.getOutputStream().flush();
      ShellFixture shell =
          new ShellFixture(directory).with("PID", rule.pid()).with("SIGNAL", signal);
      shell.output("until [ -s seen ]; do kill -0 $PID; sleep 0.1; done; kill -s $SIGNAL $PID");
      assertTrue(rule.waitFor(2, TimeUnit.MINUTES));
      assertEquals(status, rule.exitValue());
      assertEquals(
          "[{\"n\":1}][{\"n\":1}][{n: 1}]\n",
          shell.output(
              "gzip -dc a.gz; zstd -dc a.zst; \"$TOOLS/bin/hql\" 'source(file(\"a.parquet\"))'"));
    } finally {
      rule.destroyForcibly();
    }
  }

  @Test
  void redirectedInputIsNotOverwritten() throws Exception {
    rule("{'path': 'in.jsonl'}");
    Path input = Files.writeString(directory.resolve("in.jsonl"), "{\"n\": 1}\n");
    Result result = new ShellFixture(directory).run("\"$TOOLS/bin/hql\" rule rule.json < in.jsonl");
    assertEquals(1, result.status());
    assertTrue(result.err().contains("would destroy its input"), result.err());
    assertEquals("{\"n\": 1}\n", Files.readString(input));
  }

  /** Its hook lacks a class, as when a user forgets one of its jars. */
  @Test
  void aUsersHookComesFromTheClassPathAndCannotStopTheSink() throws Exception {
    Path source =
        Files.writeString(
            directory.resolve("Shout.java"),
            """
            import dev.hqlbook.rolling.*;
            public class Shout implements RollingHook {
              public String name() { return "shout"; }
              public void setUp(Properties properties, Context context) {}
              public void fileClosed(ClosedFile file) {
                System.out.println(file.name());
                if (file.records() == 2) new Lost();
              }
            }
            class Lost {}
            """);
    Path classes = directory.resolve("my hook");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve("dev.hqlbook.rolling.RollingHook"), "Shout\n");
    String[] arguments = {
      "-proc:none", "-cp", "target/lib/hql-book.jar", "-d", classes.toString(), source.toString()
    };
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
    Files.delete(classes.resolve("Lost.class"));
    rule("{'path': 'a', 'rollingCount': 2, 'rollingHook': 'shout'}");
    assertEquals(
        new Result(
            1,
            "a\na_000001\n",
            "{\"error\": \"the hook shout failed on a: java.lang.NoClassDefFoundError: Lost\"}\n"),
        new ShellFixture(directory)
            .with("HQL_CLASSPATH", classes)
            .run("echo '{} {} {}' | \"$TOOLS/bin/hql\" rule rule.json"));
  }

  @Test
  void aHookLeavesAPipeWhereItIs() throws Exception {
    rule(
        "{'path': 'pipe', 'rollingCount': 1, 'rollingHook': 'move', 'rollingHookProps': {'to': 'done'}}");
    String script =
        """
        mkfifo pipe
        cat pipe &
        echo '{"n": 1} {"n": 2}' | "$TOOLS/bin/hql" rule rule.json
        wait
        test -p pipe
        """;
    assertEquals("{\"n\":1}\n{\"n\":2}\n", new ShellFixture(directory).output(script));
  }

  /** The heap is less than the output, so memory that grew with the records would end the run. */
  @Test
  @Tag("slow")
  void tenMillionRecordsReachFiveThousandPaths() throws Exception {
    rule(
        "{'path': 'out/{{.d}}.csv.gz', 'fileType': 'csv', 'format': 'delimited', 'hasHeader': true}");
    String script =
        """
        ulimit -n 256
        awk 'BEGIN { for (n = 0; n < 10000000; n++) printf "{\\"d\\":%d,\\"n\\":%d,\\"s\\":\\"all is quiet\\"}\\n", n % 5000, n }' |
          HQL_JAVA_OPTIONS=-Xmx128m "$TOOLS/bin/hql" rule rule.json
        gzip -dc out/* | awk -F, '
          $1 == "d" { headers++; next }
          $2 != $1 + 5000 * seen[$1]++ { misplaced++ }
          END { print headers, NR - headers, misplaced + 0 }'
        """;
    assertEquals("5000 10000000 0\n", new ShellFixture(directory).output(script));
  }

  private void rule(String... actions) throws IOException {
    String files = "{'file': " + String.join("}, {'file': ", actions) + "}";
    String rule = "{'sql': 'SELECT * FROM s', 'actions': [" + files + "]}";
    Files.writeString(directory.resolve("rule.json"), rule.replace('\'', '"'));
  }
}
