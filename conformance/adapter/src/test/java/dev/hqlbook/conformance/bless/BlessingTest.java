package dev.hqlbook.conformance.bless;

import static dev.hqlbook.conformance.ToyBook.example;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlessingTest {
  /** Blessing gives this text, which passes and which a second blessing leaves alone. */
  private static void assertBlessed(String before, String after) {
    ToyBook book = ToyBook.of(before);
    assertEquals(List.of(), book.bless().refused());
    assertEquals(after, book.text());
    book.assertPasses();
    assertEquals(List.of(), book.bless().changed());
    assertEquals(after, book.text());
  }

  private static void assertStated(String program, String lines) {
    assertBlessed(example(program, "stale\n"), example(program, lines));
  }

  @Test
  void listsAndQuotesKeepTheirPrefix() {
    String before =
        """
        1. Item

           ```hql
           out a\\n\\n b\\n
           ```
           ```text
           wrong
           ```

        > ```hql
        > out a\\n\\n b\\n
        > ```
        >
        > ```text
        > wrong
        > ```
        """;
    assertEquals(List.of(7, 15), ToyBook.of(before).run().stream().map(Result::faultLine).toList());
    assertBlessed(
        before, before.replace("   wrong", "   a\n\n    b").replace("> wrong", "> a\n>\n>  b"));
  }

  @Test
  void anOpenFenceStopsAllWriting() {
    String chapter = example("out new\\n", "old\n") + "\n```hql\nout";
    ToyBook book = ToyBook.of(chapter);
    assertEquals(
        "b/c.md:9: this fence is never closed",
        assertThrows(BookException.class, book::bless).getMessage());
    assertEquals(chapter, book.text());
  }

  @Test
  void theFenceOutgrowsItsContent() {
    String program = "```hql\nout ```\\n````\\n\n```\n\n";
    assertBlessed(program + "```text\n```\n", program + "`````text\n```\n````\n`````\n");
  }

  @Test
  void whatLooksLikeAMarkerStaysData() {
    assertStated(
        "out $ y\\n> x\\n[stderr]\\n[no newline]\\nhql: z\\na\\\\b (esc)\\n[exit 1]\\n",
        """
        $ y (esc)
        > x
        [stderr] (esc)
        [no newline] (esc)
        hql: z (esc)
        a\\\\b (esc) (esc)
        [exit 1] (esc)
        """);
  }

  @Test
  void programAndProseStayByteForByte() {
    String head =
        "Prose\twith *tabs*  \n\n~~~ hql\n\tout a\\n\n\t\tnonsense\n~~~~\n\n\n~~~text title\n";
    assertBlessed(head + "~~~  \nend", head + "a\nhql: no such order: nonsense\n~~~  \nend");
  }

  @Test
  void anEmptyExpectationIsFilled() {
    assertBlessed(example("out hi\\n", ""), example("out hi\\n", "hi\n"));
  }

  @Test
  void aMissingExpectationIsAdded() {
    assertBlessed(
        "- ```hql\n  out hi\\n\n  ```", "- ```hql\n  out hi\\n\n  ```\n\n  ```text\n  hi\n  ```\n");
  }

  @Test
  void onlyTheStaleStepsOfATranscriptChange() {
    String before = "```text\n$ echo a\n\\x61 (esc)\n$ echo b\n$ hql 'exit 2'\nold\n```\n";
    assertBlessed(before, before.replace("echo b\n", "echo b\nb\n").replace("old", "[exit 2]"));
  }

  @Test
  void lineEndingsAndTheByteOrderMarkAreKept() {
    assertBlessed(
        "\uFEFF" + example("out a\\nb\\r\\n", "x\n").replace("\n", "\r\n"),
        "\uFEFF" + example("out a\\nb\\r\\n", "a\nb\\r (esc)\n").replace("\n", "\r\n"));
  }

  @Test
  void onlyWhatCannotBeSeenIsEscaped() {
    assertStated("out héllo 日本 a\\\\b\\n", "héllo 日本 a\\b\n");
    assertStated("out é\\033[0m\\0\\n\nout-hex ff0a", "é\\x1B[0m\\x00 (esc)\n\\xFF (esc)\n");
  }

  @Test
  void statusesAreStatedOnlyWhereNotImplied() {
    assertStated("err hql: x\\n\nexit 1", "hql: x\n");
    assertStated("err hql: x\\n", "hql: x\n[exit 0]\n");
    assertStated("err x\\n\nexit 1", "[stderr]\nx\n[exit 1]\n");
  }

  @Test
  void whatIsRecordedIsWhatIsCompared() {
    ToyBook book =
        ToyBook.of(example("out colour\\n", "old\n"))
            .with("book.toml", "engines.reference.rewrite = [{pattern = 'our', with = 'or'}]");
    book.bless();
    assertEquals(example("out colour\\n", "color\n"), book.text());
  }

  @Test
  void aCrashIsNeverRecorded() {
    String crash = example("out new\\n\nthrow up", "old\n");
    ToyBook book = ToyBook.of(example("out 1\\n2\\n", "") + crash + example("out 3\\n", ""));
    assertEquals(
        """
        b/c.md:1: blessed c.md#top
        b/c.md:17: blessed c.md#top/3
        b/c.md:9: not blessed c.md#top/2: crash: the engine threw java.lang.IllegalStateException: up
        2 blessed, 0 unchanged, 1 not blessed
        """,
        book.bless().text());
    assertTrue(book.text().contains(crash));
  }

  @Test
  void aProgramThatShouldBeSilentIsLeftToItsAuthor() {
    String chapter = example("out noise\\n", "$ ls\n");
    ToyBook book = ToyBook.of(chapter);
    assertTrue(book.bless().refused().get(0).contains("must be silent"));
    assertEquals(chapter, book.text());
  }

  @Test
  void anEditMadeDuringTheRunIsNotLost() {
    ToyBook book = ToyBook.of(example("out new\\n", "old\n"));
    try (Runner runner = book.runner()) {
      book.with("c.md", "edited");
      assertTrue(
          Blessing.apply(runner, runner.book().examples(), 1)
              .refused()
              .get(0)
              .contains("edited during"));
    }
    assertEquals("edited", book.text());
  }

  @Test
  void aSectionThatAnUnclosedFenceRunsOverIsNotDeleted() {
    String chapter =
        "```hql\nout 1\\n\n```\n\n```text\n2\n\n## Next\n\nProse.\n\n```\nmake\n```\n\n```sh\nmake\n```\n";
    ToyBook book = ToyBook.of(chapter);
    String refused = String.join("\n", book.bless().refused());
    assertTrue(refused.contains("a heading, at line 8"), refused);
    assertEquals(chapter, book.text());
  }
}
