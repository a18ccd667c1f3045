package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.EngineConfig.Kind;
import dev.hqlbook.conformance.report.VerdictText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verdicts of whole books on engines that are real processes. */
@Timeout(60)
@DisabledOnOs(OS.WINDOWS)
class BrokenEngineTest {
  @TempDir Path directory;

  private static String example(String program, String output) {
    return "```hql\n" + program + "\n```\n\n```text\n" + output + "\n```\n\n";
  }

  private List<Result> run(Kind kind, String script, String chapter) throws IOException {
    Files.writeString(directory.resolve("engine.sh"), script);
    Book book = Book.read(Files.writeString(directory.resolve("a.md"), chapter));
    EngineConfig config = EngineConfig.of("", kind, "sh engine.sh", directory);
    try (Runner runner = new Runner(book, config, Runner.DEFAULT_TIMEOUT)) {
      return runner.run(book.examples(), 1, result -> true);
    }
  }

  private static List<String> kinds(List<Result> results) {
    return results.stream().map(result -> result.verdict().kind().label()).toList();
  }

  @Test
  void theRightDiagnosticFollowedByASignalIsACrash() throws IOException {
    String failure = "evaluation failure: no";
    String chapter = example("exit 1", failure) + example("kill -9 $$", failure);
    String script = "echo '" + failure + "' >&2; eval \"$2\"";
    assertEquals(List.of("passed", "crash"), kinds(run(Kind.COMMAND, script, chapter)));
  }

  @ParameterizedTest
  @CsvSource({"exit 130, 130, passed", "exit 130, 1, crash", "kill -SEGV $$, 139, crash"})
  void aStatusThatMayBeASignalsCountsOnlyIfTheBookExpectsIt(
      String program, int expected, String kind) throws IOException {
    String chapter = example(program, "[exit " + expected + "]");
    assertEquals(List.of(kind), kinds(run(Kind.COMMAND, "eval \"$2\"", chapter)));
  }

  /** Three examples on a port that prints 1 for each, but does this for the second. */
  private List<Result> secondOfThree(String needs, String misdeed) throws IOException {
    String script =
        """
        ok() { printf '{"version":1,"request_id":%s,"ok":true,"data":%s}\\n' "${id%%,*}" "$data"; }
        while IFS= read -r line; do
          id=${line#*_id\\":}; data='{"stdout":"1\\n","stderr":"","status":0}'
          case $line in
            *health*) data='{"protocol":1,"operations":[],"features":["sandbox","x"]}'; ok ;;
            *'"list"'*) data='{"names":[]}'; ok ;;
            *second*) MISDEED ;;
            *) ok ;;
          esac
        done
        """;
    String second = "```text\n$ hql second\n1\n$ hql more\n1\n$ hql second\n1\n```\n";
    String chapter =
        "<!-- needs: " + needs + " -->\n" + example("first", "1") + second + example("third", "1");
    return run(Kind.PORT, script.replace("MISDEED", misdeed), chapter);
  }

  @ParameterizedTest
  @CsvSource({
    "x, echo panic",
    "x, ok; echo panic",
    "x, ok; sleep 0.1; printf panic",
    "sandbox, echo panic",
    "sandbox, ok; test -n \"$again\" && echo panic; again=1"
  })
  void aGarbledOrStrayLineCostsItsOwnExampleAlone(String needs, String misdeed) throws IOException {
    List<Result> results = secondOfThree(needs, misdeed);
    assertEquals(List.of("passed", "protocol", "passed"), kinds(results));
    assertTrue(VerdictText.of(results.get(1)).contains("not JSON: panic"));
    assertFalse(Gate.STRICT.passes(results));
  }

  @ParameterizedTest
  @CsvSource({"x, passed", "sandbox, crash"})
  void anExitAfterAReplyIsACrashOnlyIfASessionIsLost(String needs, String kind) throws IOException {
    assertEquals(List.of("passed", kind, "passed"), kinds(secondOfThree(needs, "ok; exit 3")));
  }

  @Test
  void whatACommandEngineLacksIsSkipped() throws IOException {
    String chapter = "```console\n$ advance 1s\n```\n" + example("x", "x");
    assertEquals(List.of("skipped", "passed"), kinds(run(Kind.COMMAND, "echo $2", chapter)));
  }

  @Test
  void aBookMayAllowRealPrograms() throws IOException {
    Files.writeString(directory.resolve("book.toml"), "programs = [\"sort\"]\n");
    String chapter = "```console\n$ hql > words\n$ sort -r words\nb\na\n```\n";
    assertEquals(List.of("passed"), kinds(run(Kind.COMMAND, "echo a; echo b", chapter)));
  }

  @Test
  void aPortThatDoesNotStartIsSaidOnceWithItsOwnWords() {
    BookException e =
        assertThrows(
            BookException.class,
            () -> run(Kind.PORT, "echo 'no such flag' >&2; exit 2", example("1", "1")));
    assertTrue(e.getMessage().endsWith("ends with:\n  no such flag"), e.getMessage());
  }

  @Test
  void aChapterThatNeedsLiveStillShowsEveryMismatchOfAPlainTranscript() throws IOException {
    String chapter = "<!-- needs: live -->\n```console\n$ hql a\n$ hql b\n```\n";
    Verdict verdict = run(Kind.COMMAND, "echo $1", chapter).get(0).verdict();
    assertEquals(2, ((Verdict.Differed) verdict).mismatches().size());
  }
}
