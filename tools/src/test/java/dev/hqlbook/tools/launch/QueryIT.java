package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the book cannot show of {@code hql q}: terminals, signals, links and large files. */
@EnabledOnOs(OS.LINUX)
class QueryIT {
  @TempDir Path directory;
  private ShellFixture shell;

  @BeforeEach
  void start() {
    shell = new ShellFixture(directory).firstOnPath(Path.of("bin")).with("HOME", directory);
  }

  /** All that a terminal is sent while the command runs on it. */
  private String onATerminal(String command) throws Exception {
    shell.assumeInstalled("script");
    return shell
        .with("COMMAND", command)
        .with("TERM", "xterm")
        .with("NO_COLOR", "")
        .output("SHELL=/bin/sh script -qec \"$COMMAND\" /dev/null")
        .replace("\r\n", "\n");
  }

  @Test
  void coloursJsonOnlyOnATerminal() throws Exception {
    String json = "{\"a\\\"\":[1,\"x:\"],\"b\":null}\n";
    Files.writeString(directory.resolve("in.json"), json);
    assertEquals(
        "{<1;34m\"a\\\"\"<0m:[<36m1<0m,<32m\"x:\"<0m],<1;34m\"b\"<0m:<36mnull<0m}\n",
        onATerminal("hql q '' in.json").replace("\033[", "<"));
    assertEquals(json, onATerminal("hql q '' in.json | cat"));
    assertEquals(json, onATerminal("NO_COLOR=1 hql q '' in.json"));
    assertEquals(json, onATerminal("hql q '' in.json -o out.json && cat out.json"));
    assertEquals("b\nx\n", onATerminal("hql q 'map(r => {b: \"x\"})' in.json --to csv"));
  }

  @Test
  void showsProgressUntilTheResultIsWritten() throws Exception {
    String shown =
        onATerminal(
            """
            SHELL=/bin/sh script -qfec '
              until grep -q MB seen; do echo 1; sleep 0.05; done | hql q "distinct | size"
            ' seen
            """);
    assertTrue(shown.matches("(\r\033\\[Kread \\d+\\.\\d MB)+\r\033\\[K(?s).*1.*\n"), shown);
  }

  @Test
  void aTableSendsATerminalNoCommandFromTheData() throws Exception {
    Files.writeString(directory.resolve("in.json"), "{\"\\u001b[2J\": \"\\u009b1m\\u0007\"}");
    assertEquals(" [2J\n 1m\n", shell.output("hql q '' in.json --to table"));
  }

  @Test
  void theReplCutsRowsToTheScreen() throws Exception {
    String shown =
        onATerminal(
            """
            {
              until grep -qs 'hql>' seen; do sleep 0.05; done
              printf 'range(0, 50) | map(n => {n: n, s: "ab".repeat(40)})\\r'
              until [ "$(grep -c 'hql>' seen)" -gt 1 ]; do sleep 0.05; done
              printf 'exit\\r'
            } | script -qfec 'stty cols 70 rows 6; hql repl' seen
            """);
    assertTrue(shown.contains("2  " + "ab".repeat(33) + "…"), shown);
    assertTrue(shown.contains("… 47 more rows"), shown);
  }

  @Test
  void answersEachLineOfAPipeBeforeTheNextIsSent() throws Exception {
    String script =
        """
        mkfifo in
        hql q 'filter(r => r.n > 1)' < in > out &
        exec 3> in
        echo '{"n": 1} {"n": 2}' >&3
        until [ -s out ]; do sleep 0.05; done
        echo '{"n": 3}' >&3
        exec 3>&-
        wait $!
        cat out
        """;
    assertEquals("{\"n\":2}\n{\"n\":3}\n", shell.output(script));
  }

  @Test
  void endsWithAnEndlessPipeWhenItHasEnough() throws Exception {
    assertEquals("7\n7\n", shell.output("yes 7 | hql q 'take(2)'"));
    assertEquals("7\n", shell.output("yes 7 | hql q '' | head -1"));
  }

  @Test
  void aSignalLeavesTheOldOutputAndNoTemporaryFile() throws Exception {
    String script =
        """
        mkdir d; echo old > d/out.jsonl; mkfifo in
        hql q '' -o d/out.jsonl < in &
        exec 3> in
        echo 1 >&3
        until [ -n "$(find d -name '.hql-*' -size +0)" ]; do sleep 0.05; done
        cat d/out.jsonl
        kill $!; wait $! || echo $?
        ls -A d; cat d/out.jsonl
        """;
    assertEquals("old\n143\nout.jsonl\nold\n", shell.output(script));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-i", "-o d/new.jsonl", "-o d/old.jsonl"})
  void aWriteThatFailsHalfWayChangesNothing(String option) throws Exception {
    String script =
        """
        mkdir d; seq 100000 > d/in.jsonl; echo 1 > d/old.jsonl; cp -r d before
        hql 1 > /dev/null
        (ulimit -f 1500; hql q 'map(n => [n, n, n, n])' d/in.jsonl %s) || echo $?
        diff -r before d
        """;
    Result result = shell.run(script.formatted(option));
    assertEquals(new Result(0, "1\n", result.err()), result);
    assertTrue(result.err().contains("File too large"), result.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hql q '' a.csv -o hard.csv",
        "hql q '' a.csv -o soft.csv",
        "hql q '' '*.csv' -o ./a.csv",
        "hql q '' --from csv -o a.csv < a.csv"
      })
  void refusesAnOutputThatIsAnInput(String command) throws Exception {
    shell.output("printf 'n\\n1\\n' > a.csv; ln a.csv hard.csv; ln -s a.csv soft.csv");
    Result result = shell.run(command);
    assertEquals(1, result.status());
    assertTrue(result.err().contains("is an input"), result.err());
    assertEquals("n\n1\n", Files.readString(directory.resolve("a.csv")));
  }

  @Test
  void rewritesAFileOnceThroughItsLinkAndKeepsItsMode() throws Exception {
    String script =
        """
        seq 3 > a.jsonl; chmod 640 a.jsonl; ln -s a.jsonl link.jsonl
        hql q -i 'drop(1)' link.jsonl a.jsonl
        cat a.jsonl; readlink link.jsonl; stat -c %a a.jsonl
        """;
    assertEquals("2\n3\na.jsonl\n640\n", shell.output(script));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\") | take(0) | sink(file(\"pwned.json",
        "back\\slash {x} $HOME `id`.json",
        "two\nlines.json",
        "*.json",
        "[a].json",
        "-o.json"
      })
  void aFilesNameIsOnlyAName(String name) throws Exception {
    Files.writeString(directory.resolve("a.json"), "{\"n\": 0}\n");
    Files.writeString(directory.resolve(name), "{\"n\": 1}\n{\"n\": 2}\n");
    String script =
        """
        hql q -i 'drop(1)' -- "$NAME"
        hql q '' --output="$NAME.csv" -- "$NAME"
        cat -- "$NAME.csv"
        hql q 'map(r => r | without("n") | values | first)' --name-key="$NAME" --to text -- "$NAME"
        hql "$(hql q '' --program -- "$NAME")"
        """;
    assertEquals("n\n2\n" + name + "\n{\"n\":2}\n", shell.with("NAME", name).output(script));
    assertFalse(Files.exists(directory.resolve("pwned.json")));
  }

  /** A file of this size is read in parts by a plan, and in blocks without one. */
  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"csv", "jsonl", "json"})
  void aFailureDeepInALargeFileNamesItsLine(String extension) throws Exception {
    String script =
        """
        seq 300000 | sed 's/.*/{"n":&,"pad":"twenty-four letters here"}/; 250000s/250000/"x"/' > in
        hql q 'take(9)' in -o a.%1$s
        hql q '' in -o b.%1$s
        for options in '' --plain '--report collect'; do
          hql q 'filter(r => r.n < 0)' a.%1$s b.%1$s $options 2>&1 | grep source:
        done
        hql q 'map(r => {m: 1} given r.n == 260000 otherwise {n: 1})' a.%1$s b.%1$s -o c.csv 2>&1 | grep source:
        """;
    int header = extension.equals("csv") ? 1 : 0;
    String place = "  = source: b." + extension + ", line ";
    assertEquals(
        (place + (250000 + header) + "\n").repeat(3) + place + (260000 + header) + "\n",
        shell.output(script.formatted(extension)));
  }

  @Test
  void readsThousandsOfFilesOfMixedFormats() throws Exception {
    for (int i = 0; i < 1500; i++) {
      Files.writeString(directory.resolve(i + ".csv"), "n\n1\n");
      Files.writeString(directory.resolve(i + ".json"), "[{\"n\": 2}]");
    }
    assertEquals(
        "{\"1\":1500,\"2\":1500}\n",
        shell.output("hql q 'count_by(r => str(r.n))' '[0-9]*' --to json"));
  }
}
