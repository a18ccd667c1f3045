package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.approvaltests.Approvals;
import org.approvaltests.core.Options;
import org.approvaltests.reporters.QuietReporter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line, on transcripts that need no interpreter. */
class BookMainTest extends InTerminal {
  private static String section(String heading, String expected) {
    return "# " + heading + "\n```text\n$ echo right\n" + expected + "\n```\n";
  }

  @BeforeEach
  void writeABook() throws IOException {
    write("b/one.md", section("A", "right") + section("B", "wrong"));
    write("b/sub/two.md", section("C", "right"));
    write("empty/prose.md", "Prose.");
    write("skipped/c.md", "<!-- run: skip later -->\n```hql\n```\n");
  }

  @Test
  void aFailureShowsItsPlaceItsDiffAndACommandThatRerunsIt() {
    assertEquals(1, run("test @/b --timeout 9.5"));
    assertEquals(
        """
        Running b (@/b) on reference
        FAIL one.md#b (@/b/one.md:7)
          @/b/one.md:9: the output of `echo right` differs
            - wrong
            + right
          rerun: hql-book test @/b --timeout 9.5 --filter 'one.md#b'

        Passed: 2/3 valid programs, 0/0 invalid.
        2 passed, 1 failed
        """,
        // The engine knows its version only when it runs from a jar.
        output().replaceFirst("(on reference) [0-9.]+\n", "$1\n"));
    assertRun(1, "\n0 passed, 1 failed\n", "test @/b --timeout 9.5 --filter 'one.md#b'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          test @/b --exclude '*#b'                     | 0 | 2 passed, 0 failed
          test @/b --filter '*o.md#?' --filter '*#a'   | 0 | 2 passed, 0 failed
          test @/b/one.md @/b/sub --jobs 1             | 1 | 2 passed, 1 failed
          test @/b @/skipped --exclude '*/b/one.md#b'  | 0 | 2 passed, 0 failed, 1 skipped
          test @/b --fail-fast                         | 1 | with 1 not run.
          test @/b --shard 1/2                         | 0 | 2 passed, 0 failed
          test @/b --diagnostics location              | 1 | compared by phase, kind and location
          test @/b --report github=-                   | 1 | ::error file=@/b/one.md,line=9
          export @/b --filter '*#c'                    | 0 | sub/two.md#c
          test @/missing                               | 2 | hql-book: @/missing: there is no such book
          test @/empty                                 | 2 | no example was run, because there is no
          test @/skipped                               | 2 | all were skipped
          bless @/skipped                              | 2 | all were skipped
          test @/b --filter nothing                    | 2 | the filters match none of the 3 ids
          test @/b --shard 4/4                         | 2 | shard 4/4 of 3 is empty
          test @/b --shard 0/2                         | 2 | a shard is I/N
          tset                                         | 2 | did you mean `test`?
          test --fliter x                              | 2 | did you mean `--filter`?
          --verison                                    | 2 | did you mean `--version`?
          site --hlep                                  | 2 | did you mean `--help`?
          --filter x test                              | 2 | `--filter` needs a command before it
          test --jobs                                  | 2 | a value is missing: --jobs N
          test @/b --jobs 0                            | 2 | --jobs is a number
          test @/b --timeout soon                      | 2 | --timeout is a number
          test @/b --diagnostics loose                 | 2 | --diagnostics is
          test @/b --report xml=f                      | 2 | there are: junit, json, github, markdown
          test @/b --report json                       | 2 | --report needs a file
          test @/b --report json=@/b                   | 2 | hql-book: @/b:
          test @/b --engine referense                  | 2 | did you mean `reference`?
          test @/b --command a --port b                | 2 | give only one of
          test @/b --config @/none.toml                | 2 | @/none.toml: no such file
          test @/b --baseline @/none                   | 2 | there is no such baseline
          test @/b --update-baseline                   | 2 | needs --baseline FILE
          bless @/b @/empty                            | 2 | name one book
          compare                                      | 2 | name the reports
          --help                                       | 0 | Commands:
          """)
  void statusAndMessage(String line, int status, String part) {
    assertRun(status, part, line);
  }

  @Test
  void aReportOnStandardOutputHasItAlone() throws IOException {
    Terminal apart =
        new Terminal(
            new PrintStream(printed, true, UTF_8),
            new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
            false,
            false);
    BookMain.run(List.of("test", folder.resolve("b").toString(), "--report", "json=-"), apart);
    write("piped.json", output());
    assertRun(0, "2 passed, 1 failed", "compare @/piped.json");
  }

  @Test
  void help() {
    assertEquals(0, run("test --help"));
    Approvals.verify(output(), new Options(new QuietReporter()));
  }

  @Test
  void knownFailuresAlonePassTheGate() throws IOException {
    assertRun(0, "Wrote @/known.txt", "test @/b --baseline @/known.txt --update-baseline");
    assertTrue(
        Files.readString(folder.resolve("known.txt"))
            .matches(
                "# hql-book baseline, version 2\nfeatures: .*live.*\nallowance: none\none.md#b @\\w{16} mismatch\n"));
    assertRun(0, "2 passed, 1 failed", "test @/b --baseline @/known.txt --fail-fast");
    assertFalse(output().contains("FAIL"));
    write("b/sub/two.md", section("C", "wrong"));
    assertRun(1, "FAIL sub/two.md#c", "test @/b --baseline @/known.txt");
  }

  @Test
  void aStaleBaselineFailsOnlyWhereItWasSelected() throws IOException {
    write("known.txt", "one.md#a mismatch\none.md#b mismatch\none.md#gone crash\n");
    assertRun(
        1,
        "@/known.txt:1: one.md#a is listed as a mismatch, but passes",
        "test @/b --baseline @/known.txt");
    assertTrue(output().contains("@/known.txt:3: one.md#gone is listed, but no longer exists"));
    assertRun(0, "1 passed, 0 failed", "test @/b --baseline @/known.txt --filter 'sub/*'");
    write("b/SUMMARY.md", "");
    assertRun(0, "1 passed, 0 failed", "test @/b/sub/two.md --baseline @/known.txt");
  }

  @Test
  void shardsAreMergedAndRunsCompared() throws IOException {
    run("test @/b --shard 1/2 --report json=@/out/1.json --report junit=@/out/1.xml");
    run("test @/b --shard 2/2 --report json=@/out/2.json");
    assertTrue(Files.exists(folder.resolve("out/1.xml")));
    assertRun(0, ": 2 passed, 1 failed", "compare @/out/1.json @/out/2.json");
    assertRun(2, "shard 2/2 is missing", "compare @/out/1.json");
    run("test @/b --fail-fast --report json=@/out/cut.json");
    assertRun(2, "cut off", "compare @/out/cut.json");
    write("b/one.md", section("A", "right") + section("B", "right"));
    run("test @/b --report json=@/out/new.json");
    assertRun(
        0,
        "  added     one.md#b   passed\n  removed   one.md#b   mismatch",
        "compare @/out/1.json @/out/2.json @/out/new.json");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void blessKeepsLinksAndPermissionsAndLeavesNothingBehind() throws IOException {
    Path real = Files.move(folder.resolve("b/one.md"), folder.resolve("b/one.txt"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(folder.resolve("b/one.md"), real);
    assertRun(0, "@/b/one.md:7: blessed one.md#b\n1 blessed, 2 unchanged\n", "bless @/b");
    assertEquals(section("A", "right") + section("B", "right"), Files.readString(real));
    assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(real)));
    try (Stream<Path> files = Files.list(folder.resolve("b"))) {
      assertEquals(3, files.count());
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void blessRecordsNothingOfAnEngineThatCrashes() throws IOException {
    String chapter = "```hql\n1\n```\n```text\nold\n```\n";
    Path file = write("crash/c.md", chapter);
    write("die.sh", "echo new; kill -KILL $$\n");
    assertRun(1, "not blessed c.md#top: crash", "bless @/crash --command 'sh @/die.sh'");
    assertEquals(chapter, Files.readString(file));
  }

  @Test
  @Timeout(120)
  void watchRunsAgainAfterEachChange() throws Exception {
    Thread watcher = new Thread(() -> run("test @/b --watch --report json=@/b/report.json"));
    watcher.start();
    try {
      awaitOutput("2 passed, 1 failed\nWatching");
      write("b/one.md", "```");
      awaitOutput("never closed\nWatching");
      write("b/one.md", section("A", "right"));
      awaitOutput("2 passed, 0 failed\nWatching");
    } finally {
      watcher.interrupt();
      watcher.join();
    }
  }

  @Test
  void featuresMayBeDeclaredOnTheCommandLine() throws IOException {
    write("f/c.md", section("A", "right") + "<!-- needs: rare -->\n```text\n$ echo\n```\n");
    assertRun(0, "1 passed, 0 failed, 1 skipped", "test @/f");
    assertRun(1, "rerun: hql-book test @/f --features live,rare ", "test @/f --features live,rare");
  }

  @Test
  void shardsOfDifferentExamplesAreNotMerged() {
    run("test @/b --shard 1/2 --report json=@/1.json");
    run("test @/b --shard 2/2 --report json=@/2.json --exclude '*#c'");
    assertRun(2, "shard 2/2 is missing, or ran other examples", "compare @/1.json @/2.json");
  }

  @Test
  void aDryRunPrintsTheDiffAndWritesNothing() throws IOException {
    assertRun(0, " $ echo right\n-wrong\n+right\n", "bless @/b --dry-run");
    assertEquals(
        section("A", "right") + section("B", "wrong"),
        Files.readString(folder.resolve("b/one.md")));
  }

  @Test
  void blessLeavesAFenceThatSwallowedTheNextSection() throws IOException {
    String chapter = "```text\n$ echo right\nright\n\n# Prose\n\n```json\n1\n```\n";
    Path file = write("open/c.md", chapter);
    assertRun(1, "opening line of another, or a heading, at line 7", "bless @/open");
    assertEquals(chapter, Files.readString(file));
  }

  @Test
  void blessEscapesOutputThatWouldReadAsAComment() throws IOException {
    Path file = write("hash/c.md", "```text\n$ echo '# a'\n# why\n$ echo '# b'\n```\n");
    assertRun(0, "1 blessed", "bless @/hash");
    assertEquals(
        "```text\n$ echo '# a'\n# a (esc)\n# why\n$ echo '# b'\n# b\n```\n",
        Files.readString(file));
  }

  @Test
  void aFeatureMustBeKnownToTheHarnessOrToSomeChapter() throws IOException {
    assertRun(2, "did you mean `live`?", "test @/b --features lvie");
    write("b/sub/two.md", "<!-- needs: rare -->\n" + section("C", "right"));
    assertRun(1, "1 passed, 1 failed", "test @/b/one.md --features rare");
  }
}
