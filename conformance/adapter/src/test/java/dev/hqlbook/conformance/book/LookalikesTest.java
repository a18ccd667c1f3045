package dev.hqlbook.conformance.book;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What looks like an example either runs as a reader would expect, or is refused at its line. */
class LookalikesTest {
  /** In the tables, {@code ~} ends a line and {@code ^} is a backtick. */
  private static String text(String row) {
    return row.replace('~', '\n').replace('^', '`') + "\n";
  }

  private static String refusal(ToyBook book) {
    return assertThrows(BookException.class, book::read).getMessage();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ^^^sh~$ hql 1~^^^                        | 1 | ```console
          ^^^~~# why~$ hql 1~^^^                   | 1 | list `""` under
          ^^^{.console}~$ hql 1~^^^                | 1 | ```console
          ^^^console~Type this:~$ echo~^^^         | 3 | the very start
          ^^^console~  $ echo~^^^                  | 2 | the very start
          ^^^console~$hql 1~^^^                    | 2 | the very start
          ^^^console~$\u00a0hql 1~^^^              | 2 | the very start
          ^^^sh~% hql 1~^^^                        | 2 | the very start
          ^^^console~me@box:/srv$ hql 1~^^^        | 2 | the very start
          ^^^text~[me@box srv]$ hql 1~^^^          | 2 | the very start
          ^^^{.hql}~1~^^^                          | 1 | ```hql
          ^^^{ .hql .numbered }~1~^^^              | 1 | ```hql
          ^^^hql{1}~1~^^^                          | 1 | ```hql
          A remark~~    ^^^hql~    1~    ^^^       | 3 | indented
          A remark~    ^^^console~    $ ls~    ^^^ | 2 | indented
          Run:~~    $ hql 1                        | 3 | ```console
          """)
  void isRefusedUnlessIgnored(String row, int line, String advice) {
    String said = refusal(ToyBook.of(text(row)));
    assertTrue(said.startsWith("b/c.md:" + line + ": ") && said.contains(advice), said);
    assertEquals(List.of(), ToyBook.of("<!-- run: ignore -->\n" + text(row)).read().examples());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ^^^hql~1~^^^~^^^~1~^^^            | 4 | would not be compared
          ^^^sh~make~~^^^hql~1~^^^          | 1 | swallows the example at line 4
          <details>~^^^console~$ ls~^^^     | 2 | hides this fence
          """)
  void aSlipAroundAnExampleIsRefused(String row, int line, String cause) {
    String said = refusal(ToyBook.of(text(row)));
    assertTrue(said.startsWith("b/c.md:" + line + ": ") && said.contains(cause), said);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo \"$x\"",
        "echo \"${x}\"",
        "echo \"`ls`\"",
        "cat <(ls)",
        "echo -e a",
        "echo -n -e a",
        "ls a?",
        "ls [ab]",
        "echo {a,b}",
        "echo {1..3}",
        "ls ~",
        "A=~/x hql",
        "echo a 1> f",
        "echo > f > g",
        "printf '\\e'"
      })
  void whatAShellReadsDifferentlyIsRefused(String command) {
    String said = refusal(ToyBook.of("```console\n$ " + command + "\n```\n"));
    assertTrue(said.startsWith("b/c.md:2: "), said);
  }

  @Test
  void commentsAndPromptsMeanWhatTheyDoInAShell() {
    ToyBook.of(
            """
            ```console

            # a comment
            $ echo "5$" "\\$x" '$y' {} a~ "?" \\
            > b
            5$ $x $y {} a~ ? b
            # another
            $ echo 'c
            > # d' |
            > cat
            c
            # d (esc)
            $ echo '> e'
            > e
            ```
            """)
        .assertPasses();
  }

  @Test
  void allErrorsOfABookComeAtOnce() {
    ToyBook book =
        ToyBook.of(text("^^^console~$ nope~$ echo $x~^^^~<!-- run: chek -->~^^^{.hql}~^^^"))
            .with("SUMMARY.md", "- [C](c.md)\n- [Lost](lost.md)\n")
            .with("notes.md", "No example here.")
            .with("other/book.toml", "")
            .with("other/own.md", ToyBook.example("", ""))
            .with("unlisted.md", ToyBook.example("", ""));
    assertEquals(
        List.of(
            "b/SUMMARY.md:2", "b/c.md:2", "b/c.md:3", "b/c.md:5", "b/c.md:6", "b/unlisted.md:1"),
        refusal(book).lines().map(line -> line.split(": ", 2)[0]).toList());
  }

  @Test
  void outputThatWasReadAsACommentIsExplained() {
    String said = ToyBook.of(text("^^^console~$ echo '# one'~# one~$ echo two~two~^^^")).failures();
    assertTrue(said.contains("end it in ` (esc)`"), said);
  }
}
