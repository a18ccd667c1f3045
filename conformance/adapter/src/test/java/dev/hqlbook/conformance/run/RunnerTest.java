package dev.hqlbook.conformance.run;

import static dev.hqlbook.conformance.ToyBook.example;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.run.Mismatch.Part;
import dev.hqlbook.conformance.run.Verdict.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunnerTest {
  private static final String ALL_PARTS =
      """
      ```hql
      out o1\\no2\\n
      err e1\\ne2\\n
      append f f1\\nf2\\n
      exit 3
      ```

      ```text
      $ hql '…'
      o1
      o2
      [stderr]
      e1
      e2
      [exit 3]
      $ cat f
      f1
      f2
      ```
      """;

  private static List<Kind> kinds(ToyBook book) {
    return book.run().stream().map(result -> result.verdict().kind()).toList();
  }

  private static List<Mismatch> mismatches(ToyBook book) {
    return ((Verdict.Differed) book.run().get(0).verdict()).mismatches();
  }

  @ParameterizedTest
  @CsvSource({
    "o2, oX, OUTPUT, 11",
    "e2, eX, ERROR, 14",
    "[exit 3], [exit 4], STATUS, 15",
    "f2, fX, FILE, 18"
  })
  void oneWrongByteFailsAtItsLine(String right, String wrong, Part part, int line) {
    ToyBook.of(ALL_PARTS).assertPasses();
    List<Mismatch> found =
        mismatches(ToyBook.of(ALL_PARTS.replace("\n" + right + "\n", "\n" + wrong + "\n")));
    assertEquals(
        List.of(part + ":" + line), found.stream().map(m -> m.part() + ":" + m.line()).toList());
  }

  @Test
  void aProgramWithoutAnExpectationMustBeSilent() {
    assertEquals(
        "b/c.md:1: the output differs\n+ hi\n", ToyBook.of("```hql\nout hi\\n\n```\n").failures());
  }

  @Test
  void theStreamsAreComparedApart() {
    assertEquals(2, mismatches(ToyBook.of(example("err a\\n", "a\n"))).size());
  }

  @ParameterizedTest
  @CsvSource({"out, '', output", "err, [stderr]~, error", "append f, $ cat f~, file of `cat f`"})
  void aFinalNewlineIsNamedAndCanBeBlessed(String order, String head, String part) {
    String start = head.replace('~', '\n');
    ToyBook missing = ToyBook.of(example(order + " a", start + "a\n"));
    ToyBook extra = ToyBook.of(example(order + " a\\n", start + "a\n[no newline]\n"));
    assertEquals(
        "the " + part + " differs: the final newline is missing",
        mismatches(missing).get(0).summary());
    assertEquals(
        "the " + part + " differs: there is an extra final newline",
        mismatches(extra).get(0).summary());
    missing.bless();
    extra.bless();
    assertEquals(example(order + " a", start + "a\n[no newline]\n"), missing.text());
    assertEquals(example(order + " a\\n", start + "a\n"), extra.text());
  }

  @ParameterizedTest
  @CsvSource({
    "a\\s, a, a\\x20",
    "a\\tb, 'a    b', a\\tb",
    "a\\r, a, a\\r",
    "a\u00A0b, a b, a\\xC2\\xA0b"
  })
  void whitespaceShowsInTheDiff(String printed, String expected, String shown) {
    assertEquals(
        "- " + expected + "\n+ " + shown + " (esc)\n",
        mismatches(ToyBook.of(example("out " + printed + "\\n", expected + "\n"))).get(0).diff());
  }

  @Test
  void aDiffOfLongOutputIsShortAndShowsTheDifference() {
    String same = "x\n".repeat(5000) + "y".repeat(5000);
    ToyBook book = ToyBook.of(example("out " + same.replace("\n", "\\n") + "A\\n", same + "B\n"));
    Mismatch found = mismatches(book).get(0);
    assertEquals(5006, found.line());
    String end = "…" + "y".repeat(100);
    assertEquals("  …\n  x\n  x\n  x\n- " + end + "B\n+ " + end + "A\n", found.diff());
  }

  @Test
  void aBrokenProgramCostsOnlyItsOwnExample() {
    String good = example("out 1\\n", "1\n");
    ToyBook book =
        ToyBook.of(
            example("flood y", "")
                + good
                + example("throw up", "")
                + good
                + example("watch f", "")
                + good);
    assertEquals(
        List.of(Kind.FLOOD, Kind.PASSED, Kind.CRASH, Kind.PASSED, Kind.TIMEOUT, Kind.PASSED),
        kinds(book));
  }

  @ParameterizedTest
  @CsvSource({"spin", "tick 1"})
  void anEndlessProgramTimesOut(String program) {
    ToyBook book = ToyBook.of(example(program, "")).timingOutAfter(Duration.ofMillis(50));
    assertEquals("b/c.md:1: timeout: still running after 0.05 s\n", book.failures());
  }

  @Test
  void aCrashNeverSatisfiesAnExpectedFailure() {
    assertEquals(
        List.of(Kind.CRASH), kinds(ToyBook.of(example("err hql: no\\n\nthrow up", "hql: no\n"))));
  }

  @Test
  void whatTheEngineLacksIsSkippedNotPassed() {
    ToyBook book =
        ToyBook.of(
                """
                # T
                <!-- run: skip not today -->
                ```hql
                ```
                Then:
                ```text
                $ advance 1s
                ```
                <!-- needs: tables -->
                ```hql
                ```
                """)
            .with("book.toml", "engines.reference.features = ['tables']");
    assertEquals(
        List.of(
            new Verdict.Skipped("not today"),
            new Verdict.Skipped("needs clock"),
            new Verdict.Passed()),
        book.run().stream().map(Result::verdict).toList());
  }

  @ParameterizedTest
  @CsvSource({"1:5, 1, PASSED", "1:6, 1, MISMATCH", "2:5, 1, MISMATCH", "1:5, 2, MISMATCH"})
  void byLocationThePlaceAndTheStatusCount(String place, int status, Kind kind) {
    ToyBook book =
        ToyBook.of(
            example(
                "err evaluation failure: other words\\n --> in:" + place + "\\n\nexit " + status,
                "evaluation failure: words\n --> <expression>:1:5\n  |\n"));
    assertEquals(List.of(Kind.MISMATCH), kinds(book));
    assertEquals(
        List.of(kind), kinds(book.with("book.toml", "engines.reference.diagnostics = 'location'")));
  }

  @Test
  void rewritesApplyToTheirStreamAndAreOwnedUpTo() {
    ToyBook book =
        ToyBook.of(
                example(
                    "out a\\n\\n\nerr execute failure[io]: x\\n\\n\nexit 1",
                    "a\n\nevaluation failure: x\n"))
            .with(
                "book.toml",
                """
                [engines.reference]
                rewrite = [
                  {stream = "stderr", pattern = '(?m)^execute failure\\[.*?\\]:', with = "evaluation failure:"},
                  {stream = "stderr", pattern = '\\n\\n\\z', with = "\\n"},
                ]
                """);
    book.assertPasses();
    assertTrue(book.report().allowances().sentences().get(0).contains("rewritten"));
  }

  @Test
  void resultsComeInOrderThoughTheFirstFinishesLast() {
    CountDownLatch others = new CountDownLatch(3);
    List<Integer> results =
        Jobs.inOrder(
            List.of(0, 1, 2, 3),
            2,
            n -> {
              if (n == 0) {
                Uninterruptibles.awaitUninterruptibly(others);
              }
              others.countDown();
              return n;
            },
            n -> n < 2);
    assertEquals(List.of(0, 1, 2), results);
  }

  @ParameterizedTest
  @CsvSource({
    "'', MISMATCH",
    "TypeError(unknown-name) at 1:5, PASSED",
    "TypeError(other) at 1:5, MISMATCH",
    "SyntaxError(unknown-name) at 1:5, MISMATCH",
    "TypeError(unknown-name) at 1:6, MISMATCH"
  })
  void anEngineHasItsOwnPatterns(String printed, Kind kind) {
    ToyBook book =
        ToyBook.of(
                example(
                    "err " + printed + "\\n\nexit 1",
                    "check error[unknown-name]: x\n --> <expression>:1:5\n"))
            .with(
                "book.toml",
                """
                [engines.reference]
                diagnostics = 'location'
                patterns.phases = {parse = '^SyntaxError', check = '^TypeError'}
                patterns.kind = 'Error\\((.*?)\\)'
                patterns.location = ' at (\\d+):(\\d+)'
                """);
    assertEquals(List.of(kind), kinds(book));
  }

  @Test
  void theBooksPatternsMustFindSomethingAndStayTheBooks() {
    ToyBook book =
        ToyBook.of(example("exit 1", "hql: no\n"))
            .with(
                "book.toml",
                "diagnostics.location = 'nowhere'\nengines.reference.diagnostics = 'location'");
    assertTrue(assertThrows(BookException.class, book::run).getMessage().contains("finds nothing"));
    String said =
        assertThrows(
                BookException.class, () -> Book.read(book.root, book.root.resolve("book.toml")))
            .getMessage();
    assertTrue(said.contains("[engines.NAME.patterns]"), said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true            |                         | MISMATCH
          true            | ignore-files = ['log*'] | PASSED
          logs/a.txt      |                         | PASSED
          ./logs/a.txt    |                         | PASSED
          logs            |                         | PASSED
          logs/a.txt      | changed-files = 'shown' | MISMATCH
          catalogs        |                         | MISMATCH
          logs/input.txt  |                         | MISMATCH
          """)
  void aChangedFileMustBeNamed(String word, String setting, Kind kind) {
    ToyBook toy =
        ToyBook.of("```text file=logs/input.txt\n```\n```console\n$ hql " + word + "\n```\n")
            .with("book.toml", setting == null ? "" : setting);
    Book book = toy.read();
    InProcessEngine writer =
        new InProcessEngine(
            (arguments, host) -> {
              try {
                Files.writeString(host.workingDirectory().resolve("logs/a.txt"), "x");
                return 0;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            Map.of());
    try (Runner runner =
        new Runner(book, book.config().engine("reference"), writer, Runner.DEFAULT_TIMEOUT)) {
      assertEquals(kind, runner.run(book.examples().get(0)).verdict().kind());
    }
  }

  @Test
  void anEnginesTextIsNoCommandToACiServer() {
    String said = ToyBook.of(example("out x ##[error]a\\n ::error::b\\n", "")).failures();
    assertTrue(said.endsWith("+ x \\x23#[error]a (esc)\n+  \\x3A:error::b (esc)\n"), said);
  }
}
