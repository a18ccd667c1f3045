package dev.hqlbook.conformance.book;

import static dev.hqlbook.conformance.ToyBook.example;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChapterTest {
  private static final String SILENT = "```hql\n```\n";

  private static List<Example> parse(Bytes chapter) {
    return Chapter.parse("c.md", Path.of("c.md"), chapter, BookConfig.defaults()).examples();
  }

  private static List<Example> parse(String chapter) {
    return parse(Bytes.of(chapter));
  }

  private static List<String> ids(String chapter) {
    return parse(chapter).stream().map(Example::id).toList();
  }

  @Test
  void idsComeFromHeadings() {
    assertEquals(
        List.of("c.md#top", "c.md#ähm-take2", "c.md#ähm-take2/2", "c.md#fixed", "c.md#ähm-take2-1"),
        ids(
            SILENT
                + "# Ähm, `take(2)`!\n"
                + SILENT
                + SILENT
                + "<!-- id: fixed -->\n"
                + SILENT
                + "## Ähm *take2*\n"
                + SILENT));
  }

  @Test
  void slugsNeverRepeat() {
    Slugs slugs = new Slugs();
    assertEquals(
        List.of("a", "a-1", "a-1-1", "section"),
        List.of("a", "a", "a 1", "?").stream().map(slugs::next).toList());
  }

  @Test
  void fencesInFencesAndIgnoredOnesAreNoExamples() {
    assertEquals(
        List.of(),
        ids(
            "````markdown\n"
                + SILENT
                + "````\n<!-- run: ignore -->\n```console\n$ apt install x\n```\n"
                + "<!-- a remark: nothing more -->\n```text\nprose\n```\n"));
  }

  @Test
  void proseBetweenAProgramAndAFenceSeparatesThem() {
    Example example = parse(SILENT + "So:\n```text\n1\n```\n").get(0);
    assertEquals(Output.NONE, example.steps().get(0).expected().output());
  }

  @Test
  void aFenceKnowsItsLinesAndBytes() {
    Fence result = parse("é\n\n" + example("x", "1\n\n")).get(0).result();
    assertEquals(new Fence("text", "1\n\n", 7, 10, 18, 33), result);
  }

  @Test
  void crlfAndAByteOrderMarkGiveTheSameSteps() {
    String chapter = "# T\n" + example("a\nb", "$ hql '…'\n1\n[exit 3]\n");
    Example plain = parse(chapter).get(0);
    Example saved = parse("\uFEFF" + chapter.replace("\n", "\r\n")).get(0);
    assertEquals(plain.id(), saved.id());
    assertEquals(plain.steps(), saved.steps());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a~b~                             | a~b~         | ``                     | 0
          a~[no newline]~                  | a            | ``                     | 0
          a~hql: no~more~                  | a~           | hql: no~more~          | 1
          check warning[k]: w~             | ``           | check warning[k]: w~   | 0
          check warning[k]: w~hql: x~      | ``           | check warning[k]: w~hql: x~ | 1
          {"disposition":"warning"}~       | ``           | {"disposition":"warning"}~ | 0
          {"disposition":"fatal"}~         | ``           | {"disposition":"fatal"}~ | 1
          hql: usage~[exit 2]~             | ``           | hql: usage~            | 2
          [stderr]~e~[no newline]~         | ``           | e                      | 0
          hql: \\x41\\\\ (esc)~[stderr] (esc)~ | hql: A\\~[stderr]~ | ``           | 0
          """)
  void linesStateStreamsAndStatus(String lines, String stdout, String stderr, int status) {
    Step step = parse(example("x", lines.replace('~', '\n'))).get(0).steps().get(0);
    assertEquals(
        new Output(
            Bytes.of(stdout.replace('~', '\n')), Bytes.of(stderr.replace('~', '\n')), status),
        step.expected().output());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          text~~```hql~1~                                  | c.md:3: this fence is never closed
          - ```hql~  1~~out~                               | c.md:1: this fence is never closed
          ~<!-- open~```hql~```                            | c.md:2: this comment is never closed
          <!-- rnu: check -->~```hql~```                   | c.md:1: unknown directive `rnu:`; did you mean `run:`?
          <!-- Needs: clock -->~```hql~```                 | did you mean `needs:`?
          <!-- run: chekc -->~```hql~```                   | did you mean `check`?
          <!-- run check -->~```hql~```                    | a colon is missing
          <!-- needs: clok -->~```hql~```                  | did you mean `clock`?
          <!-- define: a -->~```csv~```~```text~```        | c.md:2: this block is no program
          <!-- run: with --to json -->~```hql~```          | needs a name
          <!-- run: with x -->~```hql~```                  | `x` is not defined
          <!-- run: check -->~# Next~```hql~```            | c.md:1: no example follows
          <!-- id: a -->~```sh~```                         | c.md:1: no example follows
          # a~```hql~```~<!-- id: a -->~```hql~```         | c.md:5: the example at line 2 has the id
          ```csv file=../x~```                             | c.md:1: `file=../x` must name a file inside
          ```csv file=/x~```                               | must name a file inside
          ```csv file=a~```~```csv file=a/b~```            | c.md:3: `a/b` and `a` cannot both be files
          ```csv file=a~\\q (esc)~```                      | c.md:2: unknown escape
          ```text~$ echo~[no newline]~```                  | c.md:3: [no newline] belongs under
          ```text~$ ls~$ grep x~```                        | c.md:3: unknown command `grep`; a transcript has hql, cat, head
          ```text~$ hql '…'~```                            | this section has none yet
          ```text~$ echo 'a~b~```                          | c.md:2: the quote ' is not closed
          ```text~$ ls && ls~```                           | `&&` is not supported
          ```text~$ cat *.csv~```                          | no globs or variables
          ```text~$ hql x 2> e~```                         | `2>` is not supported
          ```text~$ cat f &~```                            | only `hql` can end in `&`
          ```text~$ advance soon~```                       | usage: advance 90s
          ```text~$ ls -l~```                              | usage: ls [DIR]
          """)
  void faultsAreReportedAtTheirLine(String chapter, String message) {
    String said =
        assertThrows(BookException.class, () -> parse(chapter.replace('~', '\n'))).getMessage();
    assertTrue(said.contains(message), said);
  }

  @Test
  void nestingIsReadInFullUpToItsLimitAndRefusedBeyond() {
    assertEquals(1, parse("- ".repeat(40) + "```hql\n" + "  ".repeat(40) + "```\n").size());
    assertEquals(
        "c.md:1: lists and quotes nest at most 40 deep",
        assertThrows(BookException.class, () -> parse(">".repeat(500) + "a\n" + SILENT))
            .getMessage());
  }

  @Test
  void tooManyInputFilesAreRefused() {
    String files =
        IntStream.range(0, 1001)
            .mapToObj(i -> "```x file=" + i + "\n```\n")
            .collect(Collectors.joining());
    assertEquals(
        "c.md:2001: an example has at most 1000 input files in scope",
        assertThrows(BookException.class, () -> parse(files)).getMessage());
  }

  @Test
  void anotherEncodingIsNamed() {
    Bytes latin = Bytes.of("a\ncafé\n".getBytes(StandardCharsets.ISO_8859_1));
    assertEquals(
        "c.md:2: not UTF-8; save the file in that encoding",
        assertThrows(BookException.class, () -> parse(latin)).getMessage());
  }

  @Test
  void directivesShapeTheCommand() {
    ToyBook.of(
            "<!-- define: greeting -->\n```hql\nout hello\n```\n"
                + "<!-- run: with greeting -->\n<!-- run: --to 'a b' -->\n"
                + example("arguments", "hello[--to, a b]\n")
                + "<!-- run: check -x -->\n"
                + example("1 +\n2", "checked check - -x: 1 +\n2\n[no newline]\n"))
        .assertPasses();
  }

  @Test
  void aFileLastsForItsSectionAndSubsections() {
    ToyBook.of(
            """
            # Book
            ```txt file=a
            outer
            ```
            ## One
            ```text file=a
            $ inner\\t (esc)
            [no newline]
            ```
            ```hql file="d/b c"
            ```
            ### Deeper
            ```text
            $ cat a 'd/b c'
            $ inner\\t (esc)
            [no newline]
            ```
            ## Two
            ```text
            $ ls
            a
            examples
            $ cat a examples/x/y
            outer
            shared
            ```
            """)
        .with("examples/x/y", "shared\n")
        .assertPasses();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $ hql x > f                          | ''
          $ hql x &~$ send 1~$ close~$ cat f   | live
          $ hql x &~$ cat f                    | live idle
          $ hql x &~$ echo a >> f              | live idle
          $ advance 1s                         | clock
          $ disk-limit 0                       | faults
          $ cat ../f                           | sandbox
          $ hql x > /dev/null                  | ''
          """)
  void transcriptsImplyTheirFeatures(String lines, String needs) {
    assertEquals(
        needs.isEmpty() ? Set.of() : Set.of(needs.split(" ")),
        parse("```text\n" + lines.replace('~', '\n') + "\n```\n").get(0).needs());
  }

  @Test
  void needsAboveTheFirstHeadingCoversTheChapter() {
    List<Example> examples =
        parse("<!-- needs: parquet -->\n# A\n<!-- needs: clock -->\n" + SILENT + SILENT);
    assertEquals(Set.of("parquet", "clock"), examples.get(0).needs());
    assertEquals(Set.of("parquet"), examples.get(1).needs());
  }

  @Test
  void aLanguageMayBeInCapitals() {
    Example example = parse("```HQL\n```\n```Text\n1\n```\n").get(0);
    assertEquals(Bytes.of("1\n"), example.steps().get(0).expected().output().stdout());
  }

  @Test
  void aFenceThatHtmlSwallowsIsAnErrorUnlessItIsCommentedOut() {
    assertEquals(
        "c.md:3: the HTML above hides this fence; put a blank line between them",
        assertThrows(BookException.class, () -> parse("<details>\n<!-- x -->\n" + SILENT))
            .getMessage());
    assertEquals(List.of(), ids("<!--\n" + SILENT + "-->\n"));
    assertEquals(List.of("c.md#top"), ids("<details>\n\n" + SILENT + "</details>\n"));
  }

  @Test
  void frontMatterIsNoHeadingAndHidesNoFence() {
    Example example = parse("---\r\ntitle: Tides\r\n---\r\n" + SILENT).get(0);
    assertEquals("c.md#top:4", example.id() + ":" + example.line());
    assertEquals(List.of("c.md#top"), ids("---\nNote: a rule\n" + SILENT + "---\n"));
  }

  @Test
  void aFenceThatATabIndentsInAListLosesThatTabAlone() {
    Example example = parse("1. a\r\n\t```hql\r\n\t1\r\n\r\n\t\t2\r\n\t```\r\n").get(0);
    assertEquals("1\n\n\t2\n", example.program().content());
  }
}
