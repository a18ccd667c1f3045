package dev.hqlbook.conformance.dialect;

import static dev.hqlbook.conformance.ShellBook.BASH;
import static dev.hqlbook.conformance.ShellBook.fences;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ShellBook;
import dev.hqlbook.conformance.book.BookException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings that change how output is stated, each under {@code test} and {@code bless}. */
class DialectTest {
  private static final String WILD = BASH + "wildcards = true\n";

  @TempDir Path folder;

  private ShellBook book(String settings, String chapter) throws IOException {
    return ShellBook.of(folder, settings, chapter);
  }

  /** A transcript that prints some lines and states others, with {@code /} between lines. */
  private static String printing(String printed, String stated) {
    return fences("$ echo '" + printed + "' | tr / '\\n'\n" + stated.replace('/', '\n'));
  }

  @ParameterizedTest
  @CsvSource({
    "abc, a* (glob), a* (glob)",
    "a*c, a\\*? (glob), a\\*? (glob)",
    "abc, a\\*? (glob), abc",
    "a.c/abc, a.c (glob)/a.c (glob), a.c (glob)/abc",
    "abcd, b.* (re), abcd",
    "a/b, * (glob), * (glob)/b",
    "a/b/c/b, a/.../b, a/.../b",
    "a/b, a/.../b, a/.../b",
    "a/b/c/z, a/.../end, a/.../z",
    "a/b/c, .../gone/..., a/b/c",
    "new/7/x, \\d (re)/y, new/\\d (re)/x",
    "x/.../y (re), z, x/... (esc)/y (re) (esc)",
    "a/b, a/... (esc), a/b"
  })
  void blessKeepsTheWildcardsThatMatch(String printed, String before, String after)
      throws IOException {
    ShellBook book = book(WILD, printing(printed, before));
    assertEquals(before.equals(after) ? "passed" : "mismatch", book.kinds());
    assertEquals(printing(printed, after), book.blessed());
    assertEquals("passed", book.kinds());
  }

  @Test
  void blankLinesAfterAnOutputMayBeSpacing() throws IOException {
    String spacing = BASH + "blank-lines = 'spacing'";
    String transcript = "$ printf 'a\\n\\nb\\n'\na\n\nb\n\n# next\n\n$ false\n[exit 1]\n\n$ true\n";
    assertEquals("passed", book(spacing, fences(transcript)).kinds());
    assertTrue(book(BASH, fences(transcript)).failures().contains("blank-lines = \"spacing\""));

    ShellBook printsOne = book(spacing, fences("$ echo\n\n$ echo a; echo\nold\n"));
    assertEquals("mismatch", printsOne.kinds());
    assertEquals(fences("$ echo\n (esc)\n\n$ echo a; echo\na\n (esc)\n"), printsOne.blessed());
    assertEquals("passed", printsOne.kinds());
  }

  @ParameterizedTest
  @CsvSource({"output", "spacing"})
  void whateverIsBlessedPasses(String blankLines) throws IOException {
    String[] printed = {
      "a", "7", "...", "[2]", "> q", "# c", "x (glob)", "e (no-eol)", "hql: no", ""
    };
    String[] stated = {"a", "...", "\\d (re)", "#* (glob)", "... (esc)", "b", "?* (glob)"};
    Random random = new Random(1);
    StringBuilder chapter = new StringBuilder();
    for (int i = 0; i < 150; i++) {
      String lines = some(printed, random, "' '");
      chapter.append(
          fences("$ printf '%s\\n' '" + lines + "'\n" + some(stated, random, "\n") + "\n$ true"));
    }
    ShellBook book =
        book(
            WILD
                + "session = 'chapter'\noutput = 'merged'\ntranscripts = ['sh']\n"
                + ("blank-lines = '" + blankLines + "'"),
            chapter.toString());
    assertNotEquals("", book.failures());
    book.blessed();
    assertEquals("", book.failures());
  }

  private static String some(String[] lines, Random random, String between) {
    return random
        .ints(random.nextInt(1, 5), 0, lines.length)
        .mapToObj(i -> lines[i])
        .collect(Collectors.joining(between));
  }

  @Test
  void wildcardsAreOffByDefaultAndFreeNeitherStatusNorErrors() throws IOException {
    assertEquals("mismatch", book(BASH, printing("a", "...")).kinds());
    assertEquals(
        "mismatch mismatch", book(WILD, fences("$ false\n...", "$ echo >&2\n...")).kinds());
    BookException refusal =
        assertThrows(BookException.class, book(WILD, printing("a", "( (re)"))::run);
    assertTrue(refusal.getMessage().contains("c.md:3: this is no regular expression"));
    String cram = WILD + "\ntranscripts = ['console']";
    assertEquals(
        "passed mismatch",
        book(cram, printing("( (re)", "( (re)") + printing("(", "( (re)")).kinds());
  }

  @ParameterizedTest
  @ValueSource(strings = {BASH, ""})
  void mergedOutputKeepsItsOrder(String shell) throws IOException {
    String command = "$ tool -c 'echo 1; echo 2 >&2; echo 3; exit 4'";
    String piped = "\n$ tool -c 'echo 5 >&2; echo 6' | head -0";
    ShellBook book = book(shell + "output = 'merged'", fences(command + piped));
    assertEquals(fences(command + "\n1\n2\n3\n[exit 4]" + piped + "\n5"), book.blessed());
    assertEquals("passed", book.kinds());
  }

  @Test
  void listedFencesAreTranscriptsWithTheStatusOfCram() throws IOException {
    String chapter = "```sh\nmake install\n```\n\n```sh\n$ (exit 2)\n%s$ echo [2]\n%s```\n";
    ShellBook book = book(BASH + "transcripts = ['sh']", chapter.formatted("", "[2]\n"));
    assertEquals(chapter.formatted("[2]\n", "[2] (esc)\n"), book.blessed());
    assertEquals("passed", book.kinds());
    assertThrows(BookException.class, book(BASH, chapter)::run);
    assertEquals("passed", book(BASH, fences("$ echo [2]\n[2]")).kinds());
  }

  @Test
  void programKeepsItsLastLineFeed() throws IOException {
    String settings = "language = 'p'\nmodes.eval = ['-c', 'wc -l | tr -d \" \"']\n";
    String chapter =
        "```p\nx\n```\n\n```text\n1\n```\n\n" + fences("$ printf %s '…' | wc -l | tr -d ' '\n1");
    assertEquals("mismatch mismatch", book(BASH + settings, chapter).kinds());
    assertEquals("passed passed", book(BASH + settings + "final-newline = true", chapter).kinds());
  }

  @Test
  void fixturesAreCopiedWithTheirModes() throws IOException {
    Path fixtures = Files.createDirectories(folder.resolve("f/empty")).getParent();
    Files.writeString(fixtures.resolve("notes.md"), fences("$ false"));
    Path script = Files.writeString(fixtures.resolve("go"), "#!/bin/sh\necho went\n");
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
    String listing =
        "$ ls; ./go; ls -l go | cut -c-10; rm go\nempty\ngo\nnotes.md\nwent\n-rwxr-x---";
    ShellBook book = book(BASH + "fixtures = 'f'", fences(listing, listing));
    assertEquals("passed passed", book.kinds());

    String fingerprint = book.run().get(0).fingerprint();
    Files.writeString(script, "#!/bin/sh\necho  went\n");
    assertNotEquals(fingerprint, book.run().get(0).fingerprint());

    Files.createSymbolicLink(fixtures.resolve("out"), folder.resolve("c.md"));
    assertThrows(BookException.class, book::run);
    assertThrows(BookException.class, book("fixtures = 'none'", fences("$ ls"))::run);
  }

  @Test
  void regularExpressionThatBacktracksWithoutEndFails() throws IOException {
    assertEquals("mismatch", book(WILD, printing("a".repeat(64), "(.*a){20}b (re)")).kinds());
  }

  @ParameterizedTest
  @CsvSource({"given/in.txt, false", "examples/in.txt, false", "in.txt, true"})
  void blessLeavesAnIncludedOutputThatIsAlsoAnInput(String path, boolean fenced)
      throws IOException {
    Files.createDirectory(folder.resolve("given"));
    Files.createDirectory(folder.resolve("examples"));
    Path file = Files.writeString(folder.resolve(path), "b\na\n");
    String include = "{{#include " + path + "}}";
    String input = fenced ? "```text file=in.txt\n" + include + "\n```\n\n" : "";
    String chapter = input + fences("$ sort in.txt\n" + include);
    ShellBook book = book(BASH + "fixtures = 'given'", chapter);
    assertEquals(chapter, book.blessed());
    assertEquals("b\na\n", Files.readString(file));
    assertEquals("mismatch", book.kinds());
  }

  @ParameterizedTest
  @CsvSource({
    "a\\tb, a\\tb (no-eol) (esc), passed",
    "abc, a* (no-eol) (glob), passed",
    "abc\\n, a* (no-eol) (glob), mismatch",
    "a (no-eol)\\n, a (no-eol) (esc), mismatch"
  })
  void cramsMarkOfNoLineFeedStandsBeforeItsOthers(String format, String stated, String kind)
      throws IOException {
    String chapter = fences("$ printf '" + format + "'\n" + stated);
    ShellBook book = book(WILD + "transcripts = ['console']", chapter);
    assertEquals(kind, book.kinds());
    book.blessed();
    assertEquals("passed", book.kinds());
  }

  @Test
  void blessRewritesASharedFileThatNoExampleNames() throws IOException {
    Files.createDirectory(folder.resolve("examples"));
    Path file = Files.writeString(folder.resolve("examples/out.txt"), "old\n");
    book(BASH, fences("$ echo new\n{{#include examples/out.txt}}")).blessed();
    assertEquals("new\n", Files.readString(file));
  }
}
