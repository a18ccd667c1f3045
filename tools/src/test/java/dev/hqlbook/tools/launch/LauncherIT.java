package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This checkout's launchers. Their silence also shows that they accept Maven's build as fresh. */
class LauncherIT {
  private ShellFixture shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new ShellFixture(directory);
  }

  @Test
  void worksThroughLinksAndPath() throws Exception {
    String script =
        """
        mkdir 'my bin'
        ln -s "$TOOLS/bin/hql" 'my bin/first'
        ln -s first 'my bin/second'
        ln -s "$TOOLS/bin" folder
        './my bin/second' '1 + 1'
        PATH="$PWD/folder:$PATH" hql '2 + 2'
        cd folder && sh hql '3 + 3'
        """;
    assertEquals("2\n4\n6\n", shell.output(script));
  }

  @Test
  void findsItsOwnBookThroughALinkedFolder() throws Exception {
    shell.output("ln -s \"$TOOLS/bin\" folder");
    assertEquals(
        "1 passed, 0 failed\n",
        shell.output("folder/hql-book test --filter 'start/*#read-it' | tail -1"));
  }

  @Test
  void theUsersMarkdownComesBeforeItsOwnBookUnlessAnEngineIsNamed() throws Exception {
    shell.output("printf '```hql\\n1\\n```\\n' > README.md");
    Result own = shell.run("\"$TOOLS/bin/hql-book\" test");
    assertTrue(
        own.out().contains("(.) on reference") && own.out().endsWith("0 passed, 1 failed\n"),
        own::out);
    String bundled =
        shell.output("\"$TOOLS/bin/hql-book\" test --engine reference --filter 'start/*#read-it'");
    assertTrue(bundled.startsWith("Running The HQL Book"), bundled);
  }

  @Test
  void aRedirectedDeviceAndTheJobSummaryAreAppendedTo() throws Exception {
    String script =
        """
        printf '```console\\n$ echo\\n\\n```\\n' > a.md
        echo before | tee log > summary
        export GITHUB_STEP_SUMMARY=summary
        "$TOOLS/bin/hql-book" export a.md --out /dev/stdout >> log
        "$TOOLS/bin/hql-book" test a.md --report junit=/dev/fd/3 --report markdown=summary 3>> log > /dev/null
        grep -c -e ^before -e hql-book-examples -e '<testsuites' log
        grep -c -e ^before -e 'gate passes' summary
        """;
    assertEquals("3\n2\n", shell.output(script));
  }

  @Test
  void itsOwnBookIsNotBlessedUnasked() throws Exception {
    shell.output("ln -s \"$TOOLS/bin\" folder");
    assertEquals(
        new Result(
            2,
            "",
            "hql-book: there is no book here; name the one to rewrite: hql-book bless BOOK\n"),
        shell.run("folder/hql-book bless --filter 'start/*#read-it'"));
  }

  @Test
  void heapMayBeLimitedBelowItsUsualStart() throws Exception {
    assertEquals("2\n", shell.output("HQL_JAVA_OPTIONS=-Xmx40m \"$TOOLS/bin/hql\" '1 + 1'"));
  }

  @ParameterizedTest
  @CsvSource({
    "HQL_JAVA_OPTIONS, -XX:+UseG1GC, UseG1GC",
    "HQL_JAVA_OPTIONS, -XX:MaxHeapSize=40m, MaxHeapSize=41943040",
    "JAVA_TOOL_OPTIONS, -XX:+UseParallelGC, UseParallelGC",
    "JAVA_TOOL_OPTIONS, -Xmx40m, MaxHeapSize=41943040",
    "JAVA_TOOL_OPTIONS, -XX:MaxRAMPercentage=30, MaxRAMPercentage=30",
    "JDK_JAVA_OPTIONS, -Xms200m, InitialHeapSize=209715200",
    "JDK_JAVA_OPTIONS, @flags, UseG1GC",
    "_JAVA_OPTIONS, -XX:+UseZGC, UseZGC",
    "_JAVA_OPTIONS, -XX:MaxHeapFreeRatio=50, MaxHeapFreeRatio=50",
  })
  void theUsersCollectorAndHeapWin(String variable, String flag, String inForce) throws Exception {
    shell.output("echo -XX:+UseG1GC > flags");
    shell.with(variable, flag + " -XX:+PrintCommandLineFlags");
    for (String command : new String[] {"hql", "hql-book"}) {
      Result result = shell.run("\"$TOOLS/bin/" + command + "\" --version");
      assertEquals(0, result.status(), result.err());
      assertTrue(
          (result.out() + result.err()).matches("(?s).*-XX:\\+?" + inForce + ".*"), result.err());
    }
  }

  @Test
  void zstdNamesAnUnusableTemporaryFolderAndKeepsTheFile() throws Exception {
    String script =
        """
        echo old > a.txt.zst
        HQL_JAVA_OPTIONS=-Djava.io.tmpdir=a.txt.zst/tmp "$TOOLS/bin/hql" '["new"] | sink(file("a.txt.zst"))' || cat a.txt.zst
        """;
    Result result = shell.run(script);
    assertEquals("old\n", result.out());
    assertTrue(result.err().contains("the temporary folder a.txt.zst/tmp;"), result.err());
  }

  @Test
  void keepsNonAsciiTextInAnyLocale() throws Exception {
    String script =
        """
        mkdir año && cd año
        echo 日本 > 'é.txt'
        LC_ALL=C "$TOOLS/bin/hql" 'tap(file("é.txt"), Lines) | map(s => s + "ü") | sink(file("ø.txt"), Lines)'
        cat ø.txt
        LC_ALL= LANG=xx_XX.UTF-8 "$TOOLS/bin/hql" 'tap(file("é.txt"), Lines) | sink(stdout, Lines)'
        """;
    assertEquals("日本ü\n日本\n", shell.output(script));
  }

  @Test
  void programSeesTheUsersLocale() throws Exception {
    String script =
        """
        program='import io.env
        env.var("LC_ALL")'
        LC_ALL=POSIX "$TOOLS/bin/hql" --to json "$program"
        unset LC_ALL
        "$TOOLS/bin/hql" --to json "$program"
        """;
    assertEquals("\"POSIX\"\nnull\n", shell.output(script));
  }

  @Test
  void inputAndSignalsReachTheJvm() throws Exception {
    String script =
        """
        mkfifo in out
        "$TOOLS/bin/hql" 'tap(stdin, Lines) | sink(stdout, Lines)' < in > out &
        exec 3> in 4< out
        echo ready >&3
        read -r line <&4
        kill $!
        status=0
        wait $! || status=$?
        # The pipe ends only if no process is left holding it.
        cat <&4
        echo "$line $status"
        """;
    assertEquals("ready 143\n", shell.run(script).out());
  }

  @Test
  void jvmComplaintsStayOffStandardOutput() throws Exception {
    Result result = shell.run("HQL_JAVA_OPTIONS=-Xmx1k \"$TOOLS/bin/hql\" 1");
    assertEquals(1, result.status());
    assertEquals("", result.out());
  }

  @Test
  void wrongJavaHomeIsNamed() throws Exception {
    assertEquals(
        new Result(2, "", "hql-book: JAVA_HOME is nowhere, which has no bin/java\n"),
        shell.run("JAVA_HOME=nowhere \"$TOOLS/bin/hql-book\" test"));
  }

  @Test
  void rehearsalsDoRealWork() throws Exception {
    String script =
        """
        rehearsal=$TOOLS/libexec/rehearsal
        birds=$rehearsal/examples/birds.jsonl
        "$TOOLS/bin/hql" "$(cat "$rehearsal/files.hql")" < "$birds"
        "$TOOLS/bin/hql" "$(cat "$rehearsal/rehearsal.hql")" < "$birds" | tail -1
        "$TOOLS/bin/hql" rule "$rehearsal/rule.json" < "$birds" && cat out/birds.csv
        "$TOOLS/bin/hql-book" site "$rehearsal" --out site | grep passed
        """;
    assertEquals(
        "{mean: 0.75, name: \"ab\", total: 10}\nbird,wings\nwren,6\n1 passed, 0 failed\n",
        shell.output(script));
  }
}
