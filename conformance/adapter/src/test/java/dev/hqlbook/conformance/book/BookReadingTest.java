package dev.hqlbook.conformance.book;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Book.Entry;
import dev.hqlbook.conformance.book.Book.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BookReadingTest {
  private final ToyBook toy =
      new ToyBook()
          .with("z.md", "# Zed\n```hql\n```\n")
          .with("a/b c.md", "")
          .with("examples/x.md", "x");

  private static List<String> paths(Book book) {
    return book.chapters().stream().map(Chapter::path).toList();
  }

  private void assertRefused(String message) {
    String said = assertThrows(BookException.class, toy::read).getMessage();
    assertTrue(said.contains(message), said);
  }

  @Test
  void withoutASummaryChaptersAreInNameOrder() {
    assertEquals(List.of("a/b c.md", "z.md"), paths(toy.with(".hidden/y.md", "").read()));
  }

  @Test
  void aSummaryOrdersAndNestsChapters() {
    toy.with("SUMMARY.md", "# Summary\n[Z](./z.md)\n# Part\n- [Draft]()\n  - [B](a/b%20c.md)\n");
    Entry draft = new Entry("Draft", null, List.of(new Entry("B", "a/b c.md", List.of())));
    assertEquals(
        List.of(
            new Part("", List.of(new Entry("Z", "z.md", List.of()))),
            new Part("Part", List.of(draft))),
        toy.read().parts());
    assertEquals(List.of("z.md", "a/b c.md"), paths(toy.read()));
  }

  @Test
  void aChapterNamedAloneKeepsItsBooksIdsAndFiles() {
    Book part = Book.read(toy.with("SUMMARY.md", "").root.resolve("a/b c.md"));
    assertEquals(List.of("a/b c.md"), paths(part));
    assertEquals(List.of("examples/x.md"), List.copyOf(part.sharedFiles().keySet()));
    assertTrue(part.covers("a/b c.md#gone"));
    assertFalse(part.covers("z.md#zed"));
  }

  @Test
  void everyBadChapterIsNamed() {
    toy.with("z.md", "```").with("a/b c.md", "\n```");
    assertRefused("b/a/b c.md:2: this fence is never closed\nb/z.md:1: this fence is never closed");
  }

  @Test
  void aLinkOutOfTheBookIsNotRead() throws IOException {
    toy.with("../secret", "s");
    Files.createSymbolicLink(
        toy.root.resolve("examples/link"), toy.root.resolve("../secret").toAbsolutePath());
    assertRefused("b/examples/link: this link leads outside the book");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SUMMARY.md | - [Z](z.md)~- [Y](y.md)       | b/SUMMARY.md:2: the chapter y.md does not exist
          SUMMARY.md | - [Z](z.md)~- [Z](z.md)       | b/SUMMARY.md:2: the chapter z.md is listed twice
          SUMMARY.md | - [Up](../z.md)               | is outside the book
          SUMMARY.md | - [Z] (z.md)                  | b/SUMMARY.md:1: this item is no link
          book.toml  | ~titel = "x"                  | b/book.toml:2: `titel` is no setting; did you mean `title`?
          book.toml  | title = 1                     | `title` must be a string
          book.toml  | ~~title = "x                  | b/book.toml:3: not TOML
          book.toml  | default-engine = "x"          | names no engine; there are: reference
          book.toml  | [engines.a]~port="p"~[engines.b]~port=1 | b/book.toml:4: `engines.b.port` must be a string
          book.toml  | [engines.a]                   | `engines.a` needs either `command` or `port`
          book.toml  | [diagnostics]~errors = ["("]  | b/book.toml:2: `diagnostics.errors` is no regular expression
          book.toml  | [engines.reference]~rewrite = [{pattern = "a", with = "$1"}] | is no replacement
          """)
  void faultsAreReportedAtTheirLine(String file, String text, String message) {
    toy.with(file, text.replace('~', '\n'));
    assertRefused(message);
  }

  @Test
  void everyWrongSettingIsReportedInOneRun() {
    toy.with("book.toml", "titel = 'x'\nlanguage = 3\n[diagnostics]\nerrors = ['(']\n");
    assertRefused("b/book.toml:1: `titel` is no setting");
    assertRefused("b/book.toml:2: `language` must be a string");
    assertRefused("b/book.toml:4: `diagnostics.errors` is no regular expression");
  }

  @Test
  void aSecondConfigurationIsLaidOverTheFirst() {
    toy.with(
            "book.toml",
            "\uFEFFtitle = 'T'\r\n[engines.a]\r\ncommand = 'one'\r\nenv = {X = '1'}\r\n")
        .with(
            "../ci/more.toml",
            "default-engine = 'a'\n[engines.a]\ncommand = './two'\nenv.Y = '2'\n");
    BookConfig config = Book.read(toy.root, toy.root.resolveSibling("ci/more.toml")).config();
    EngineConfig engine = config.engine(config.defaultEngine());
    assertEquals("T", config.title());
    assertEquals("./two", engine.commandLine());
    assertEquals("ci", engine.directory().getFileName().toString());
    assertEquals(Map.of("X", "1", "Y", "2"), engine.environment());
  }

  @Test
  void theHarnessKnowsOnlyTheLanguageItIsTold() {
    new ToyBook()
        .with(
            "book.toml",
            """
            language = "toy"
            command = "toy"
            modes.eval = ["{program}"]
            diagnostics = {errors = ["oops"], status = 5}
            """)
        .with(
            "c.md",
            """
            ```hql
            throw not ours
            ```
            ```toy
            out hql: data\\n
            err oops\\n
            exit 5
            ```
            ```text
            hql: data
            oops
            ```
            ```console
            $ toy 'exit 0'
            ```
            """)
        .assertPasses();
  }
}
