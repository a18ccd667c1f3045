package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.Shell.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This checkout's launchers. Their silence also shows that they accept Maven's build as fresh. */
class LauncherIT {
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new Shell(directory);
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
  void findsItsOwnBookThroughALinkedFolderButDoesNotBlessIt() throws Exception {
    shell.output("ln -s \"$TOOLS/bin\" folder");
    assertEquals(
        "1 passed, 0 failed\n", shell.output("folder/hql-book test --filter 'start/*#read-it'"));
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
