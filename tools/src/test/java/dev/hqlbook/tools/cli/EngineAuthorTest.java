package dev.hqlbook.tools.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.engine.PathWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the author of an unfinished engine does. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class EngineAuthorTest extends InTerminal {
  private static final String LEVELS =
      """
      [[levels]]
      name = "core"
      chapters = ["a.md"]
      diagnostics = false
      without = ["size"]

      [[levels]]
      name = "more"
      chapters = ["b*"]
      exclude = ["*#left"]
      features = []

      [[levels]]
      name = "all"
      """;
  private static final String YOUNG = " --command 'sh @/young.sh'";

  private static String example(String heading, String program, String expected) {
    return "# %s\n```hql\n%s\n```\n```text\n%s\n```\n".formatted(heading, program, expected);
  }

  @BeforeEach
  void writeABookAndAnEngineThatKnowsOnlyNumbers() throws IOException {
    write("b/book.toml", LEVELS);
    write("b/SUMMARY.md", "- [A](a.md)\n- [B](b.md)\n- [C](c.md)\n");
    write(
        "b/a.md",
        example("One", "1", "1")
            + example("Size", "size([])", "0")
            + example("Bad", "x", "hql: no"));
    write(
        "b/b.md",
        example("Abs", "abs(2)", "2")
            + example("Left", "3", "3")
            + "<!-- needs: extended -->\n```hql\n```\n");
    write("b/c.md", example("New", "abs(4)", "4"));
    write(
        "young.sh",
        "case $2 in [0-9]) echo $2 ;; *) echo \"line $$: no '${2%(*}'\" >&2; exit 1 ;; esac");
  }

  private String listed(String options) {
    assertEquals(0, run("test --list " + options), this::output);
    return output()
        .lines()
        .filter(line -> line.contains("\t"))
        .map(line -> line.split("[#\t]", -1)[1])
        .collect(Collectors.joining(" "));
  }

  @Test
  void aListGivesEachExampleItsLevel() {
    assertEquals(0, run("test @/b --list --command no-such-engine"));
    assertEquals(
        """
        a.md#one @/b/a.md:2 valid core -
        a.md#size @/b/a.md:9 valid more -
        a.md#bad @/b/a.md:16 invalid more -
        b.md#abs @/b/b.md:2 valid more -
        b.md#left @/b/b.md:9 valid all -
        b.md#left/2 @/b/b.md:16 valid all extended
        c.md#new @/b/c.md:2 valid all -
        """
            .replace(' ', '\t'),
        output());
  }

  @ParameterizedTest
  @CsvSource({
    "@/b --level core, one",
    "@/b --level more, one size bad abs",
    "@/b --level more --only valid, one size abs",
    "@/b --level more --shard 2/2, size abs",
    "@/b --only invalid, bad",
    "@/b/a.md:7, one",
    "@/b/a.md:8, size",
    "@/b/a.md:20: @/b/a.md:1 @/b/c.md, one bad new",
  })
  void choosing(String options, String expected) {
    assertEquals(expected, listed(options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          test @/b --level cor                  | did you mean `core`?
          test @/b --only good                  | --only is `valid` or `invalid`
          test @/b --level core --only invalid  | is an invalid program of the level `core`
          test @/b/a.md:22                      | @/b/a.md:22: there is no example at or below
          test @/b/z.md:1                       | @/b/z.md: there is no such book
          test @/b --list --report json=@/r     | --list runs nothing
          test @/b --only-failed --shard 1/2    | cannot be shared out
          test @/b --watch-path @/missing       | @/missing: there is no such file or folder
          """)
  void badUsage(String line, String part) {
    assertRun(2, part, line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          levels = [{ name = 'a', chapters = ['z*'] }, { name = 'b' }] | `z*` in `levels` matches no chapter
          levels = [{ name = 'a' }, { name = 'a' }]                    | has `a` twice
          levels = [{ chapters = [] }]                                 | needs a `name`
          levels = [{ name = 'a', chapters = ['a.md'] }]               | must end in a level with only a `name`
          title = 'None'                                               | has no levels
          """)
  void badLevels(String settings, String part) throws IOException {
    write("b/book.toml", settings);
    assertRun(2, part, "test @/b --level a");
  }

  @Test
  void causesAndLevelsAreInTheReportsAndOnTheSite() throws IOException {
    String scores = "core 1/1, more 1/4, all 2/7.";
    assertRun(
        1,
        """
        Failures by cause:
             4  line N: no '…'
                abs 2, size 1, x 1; first: a.md#size
        """,
        "test @/b --report json=@/r.json --report markdown=@/r.md --report junit=@/r.xml" + YOUNG);
    assertTrue(output().contains("Levels: " + scores), this::output);
    String summary = Files.readString(folder.resolve("r.md"));
    assertTrue(
        summary.contains(scores)
            && summary.contains("| 4 | line N\\: no '…' | abs 2, size 1, x 1 |"),
        summary);
    assertTrue(
        Files.readString(folder.resolve("r.xml"))
            .contains("name=\"level more\" value=\"1/3 passed\""));
    assertRun(0, scores, "compare @/r.json");
    assertEquals(0, run("site @/b --no-run --results @/r.json --out @/site"), this::output);
    String page =
        Files.readString(folder.resolve("site/conformance.html"))
            .replaceAll("<[^>]*>", " ")
            .replaceAll("\\s+", " ");
    assertTrue(
        page.contains("core 1/1 more 1/4 all 2/7") && page.contains("abs 2, size 1, x 1"), page);
    assertRun(0, "Levels: core 1/1.\n", "test @/b --level core" + YOUNG);
  }

  @Test
  void aCrashIsGroupedByWhatTheEngineSaid() throws IOException {
    write("young.sh", "echo out; echo \"eval.c:$$: Assertion 'call' failed\" >&2; kill -KILL $$");
    assertRun(
        1,
        "     3  crash: eval.c:N: Assertion 'call' failed\n        first: a.md#one\n",
        "test @/b/a.md" + YOUNG);
  }

  @Test
  void aRunOfOneLevelJudgesAndUpdatesOnlyItsEntries() throws IOException {
    String gated = "test @/b --baseline @/known.txt" + YOUNG;
    assertRun(0, "Failures by cause", gated + " --update-baseline");
    String whole = Files.readString(folder.resolve("known.txt"));
    write("b/c.md", example("New", "abs(5)", "5"));
    assertRun(0, "1 passed, 3 failed", gated + " --level more --update-baseline");
    assertEquals(whole, Files.readString(folder.resolve("known.txt")));
    assertRun(1, "c.md#new is listed, but has changed", gated);
  }

  @Test
  void onlyFailedFollowsItsExamplesUntilTheyPass() throws IOException {
    assertRun(1, "No failure is on record", "test @/b --only-failed" + YOUNG);
    write("b/c.md", example("New", "7", "7") + example("New", "abs(4)", "4"));
    assertEquals("size bad abs new-1", listed("@/b --only-failed" + YOUNG));
    write("young.sh", "echo 0");
    assertRun(1, "1 passed, 1 failed", "test @/b/a.md --only-failed" + YOUNG);
    assertEquals("bad abs new-1", listed("@/b --only-failed" + YOUNG));
    assertRun(0, "No failure is on record", "test @/b --only-failed --list");
  }

  private Path kept(String label) {
    Matcher line = Pattern.compile(label + ": (.*)").matcher(output());
    assertTrue(line.find(), this::output);
    return Path.of(line.group(1));
  }

  private static void remove(Path kept) throws IOException {
    new PathWorkspace(kept).clear();
    Files.delete(kept);
  }

  @Test
  void keepLeavesTheDirectoriesOfFailuresAsTheyWere() throws IOException {
    write(
        "young.sh",
        "[ $2 = 1 ] && echo 1 && exit; echo $2 >run; chmod +x run; ln -s run link; [ $2 != x ] || kill -KILL $$");
    assertRun(1, "1 passed, 2 failed", "test @/b/a.md --keep" + YOUNG);
    Path size = kept("kept");
    assertEquals("size([])\n", Files.readString(size.resolve("link")));
    assertTrue(
        Files.isSymbolicLink(size.resolve("link")) && Files.isExecutable(size.resolve("run")));
    assertEquals(List.of("a-bad", "a-size"), new PathWorkspace(kept("Kept")).list("."));
    remove(kept("Kept"));
    run("test @/b/a.md" + YOUNG);
    assertFalse(output().contains("ept:"), this::output);
  }

  @Test
  void keepCopiesTheOnlyExampleOutOfMemory() throws IOException {
    write("b/c.md", "```hql\n[1] | sink(file(\"out.jsonl\"))\n```\n");
    assertRun(0, "1 passed", "test @/b/c.md:1 --keep");
    assertEquals("1\n", Files.readString(kept("Kept").resolve("out.jsonl")));
    remove(kept("Kept").getParent());
  }

  @Test
  void aWatchedPathStartsAnotherRun() throws Exception {
    write("src/.answer", "echo 2");
    write("young.sh", ". " + folder.resolve("src/.answer"));
    Thread watcher =
        new Thread(() -> run("test @/b --level core --watch-path @/src/.answer" + YOUNG));
    watcher.start();
    try {
      awaitOutput("0 passed, 1 failed\nWatching");
      write("src/.answer", "echo 1 # mended");
      awaitOutput("1 passed, 0 failed\nWatching");
    } finally {
      watcher.interrupt();
      watcher.join();
    }
  }
}
