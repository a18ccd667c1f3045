package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Books in mdBook's layout and in the Rust HQL's notation. {@code @} is the book's folder. */
class MdBookTest {
  @TempDir Path temporary;
  private Path home;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeEach
  void writeABook() throws IOException {
    home = temporary.toRealPath().resolve("docs");
    write("book.toml", "[book]\ntitle = \"Tides\"\nlanguage = \"en\"\n[output.html]\n");
    write("src/SUMMARY.md", "# Summary\n\n- [A](./a.md)\n- [B](b.md)\n");
    write("src/a.md", "# A\n");
    write("src/b.md", "# B\n");
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(home.resolve(path).getParent());
    Files.writeString(home.resolve(path), text);
  }

  private String read(String path) throws IOException {
    return Files.readString(home.resolve(path));
  }

  private static String example(String program, String output) {
    return "```hql\n" + program + "\n```\n\n```text\n" + output + "\n```\n";
  }

  private void assertRun(int status, String part, String line) {
    printed.reset();
    PrintStream stream = new PrintStream(printed, true, UTF_8);
    List<String> words = Stream.of(line.split(" ")).map(w -> w.replace("@", "" + home)).toList();
    int actual = BookMain.run(words, new Terminal(stream, stream, false, false));
    String output = printed.toString(UTF_8).replace(home.toString(), "@");
    assertEquals(status, actual, output);
    assertTrue(output.contains(part), output);
  }

  @Test
  void theSettingsAreFoundFromTheHomeTheSourcesAndAChapter() throws IOException {
    write("hql-book.toml", "language = \"query\"\n");
    write("src/a.md", example("1 + 1", "2").replace("hql", "query"));
    write("src/draft.md", "# Later\n\n```rust\n");
    for (String path : List.of("@", "@/src", "@/src/a.md")) {
      assertRun(0, "1 passed", "test " + path);
    }
    assertEquals("Tides", Book.read(home).title());
    write("book.toml", "command = \"tide\"\n[book]\n");
    assertRun(2, "@/book.toml:1: `command` is no setting of mdBook", "test @");
    write("book.toml", "[book]\nsrc = \"..\"\n");
    assertRun(2, "is outside the book", "test @");
  }

  @ParameterizedTest
  @CsvSource({
    ":2,b",
    ":2:3,b~ANCHOR: y",
    "::2,ANCHOR: x~b",
    ":6:,ANCHOR_END: x~d",
    ":x,b~c",
    ":y,c"
  })
  void anIncludeSelectsLines(String part, String lines) throws IOException {
    write("f", "ANCHOR: x\r\nb\r\nANCHOR: y\r\nc\r\nANCHOR_END: y\r\nANCHOR_END: x\r\nd");
    write("src/a.md", "<{{#include ../f" + part + "}}> \\{{#include f}}\n");
    assertEquals(
        "<" + lines.replace('~', '\n') + "> {{#include f}}\n",
        Book.read(home).chapters().get(0).text());
  }

  @ParameterizedTest
  @CsvSource({
    "gone, there is no such file",
    "b.md:x, it has no line with `ANCHOR: x`",
    "b.md:7, `7` selects none of its 1 lines",
    "a.md, includes nest at most 10 deep",
    "../../notes, it is outside the book's folder",
    "link, it is outside the book's folder",
    "., it is not a regular file"
  })
  void aWrongIncludeIsAnErrorWithItsLine(String argument, String cause) throws IOException {
    write("../notes", "private");
    Files.createSymbolicLink(home.resolve("src/link"), home.resolve("../notes"));
    write("src/a.md", "# A\n{{#include " + argument + "}}\n");
    assertRun(2, "@/src/a.md:2: cannot include " + argument + ": " + cause, "test @");
  }

  @Test
  void anAnchorOpensAgainOnlyForRustdoc() throws IOException {
    write("f", "ANCHOR: x\na\nANCHOR_END: x\nb\nANCHOR: x\nc\nANCHOR_END: x\nd\n");
    write("src/a.md", "{{#include ../f:x}}\n\n{{#rustdoc_include ../f:x}}\n");
    assertEquals("a\n\na\nc\n", Book.read(home).chapters().get(0).text());
  }

  @ParameterizedTest
  @CsvSource({"@, hql-book.toml", "@/src, hql-book.toml", "@/plain, plain/book.toml"})
  void initAdoptsTheDocsThatAreThereAndRunsNone(String folder, String settings) throws IOException {
    String chapter = "```shell-session\n$ touch \"$TESTDIR/../ran\"; echo a\na\n```\n";
    chapter += "\n```\n$ echo b\nb\n\n$ echo c\nc\n```\n";
    write("src/a.md", chapter);
    write("plain/a.md", chapter);
    assertRun(0, "Wrote @/" + settings, "init " + folder + " --command echo");
    assertRun(2, "exists already", "init " + folder + " --command echo");
    assertRun(2, "`test-chapters` in @/" + settings, "test " + folder);
    assertFalse(Files.exists(home.resolve("ran")));

    write(settings, read(settings).replace("test-chapters = []", "test-chapters = ['a.md']"));
    assertRun(0, "2 passed", "test " + folder);
    assertTrue(Files.exists(home.resolve("ran")));
    assertEquals(chapter, read("src/a.md"));
  }

  @Test
  void aRepositoryWidensTheBoundaryButKeepsItsOwnFiles() throws IOException {
    write("../.git/config", "");
    write("../README.md", example("1", "1"));
    write("src/a.md", "{{#include ../../README.md}}\n");
    assertRun(0, "1 passed", "test @");
    write("src/a.md", "{{#include ../../.git/config}}\n");
    assertRun(2, "Git's own files", "test @");
  }

  @Test
  void failuresAndBlessNameTheFileThatHoldsTheLine() throws IOException {
    write("out.txt", "\uFEFFANCHOR: x\r\n3\r\n4\r\nANCHOR_END: x\r\n");
    write("src/part.md", "Text.\n\n```hql\n5\n```");
    String rest = example("1 + 1", "{{#include ../out.txt:x}}");
    write("src/a.md", "{{#include part.md}}\n\n" + rest + example("7", "8"));
    write("src/b.md", "{{#include part.md}}\n");
    assertRun(1, "@/out.txt:2: ", "test @");
    assertRun(1, "@/src/a.md:15: ", "test @");
    assertRun(0, "--- @/out.txt", "bless @ --dry-run");
    assertRun(0, "@/src/a.md:3: blessed a.md#top/2 in @/out.txt", "bless @");
    assertEquals("\uFEFFANCHOR: x\r\n2\r\nANCHOR_END: x\r\n", read("out.txt"));
    assertEquals("Text.\n\n" + example("5", "5"), read("src/part.md"));
    assertEquals("{{#include part.md}}\n\n" + rest + example("7", "7"), read("src/a.md"));
    assertRun(0, "4 passed", "test @");
    write("src/part.md", "Text.\n\n<!-- run: chek -->\n");
    assertRun(2, "@/src/part.md:3: unknown directive", "test @");
  }

  @Test
  void blessSparesAFileThatOthersRelyOn() throws IOException {
    write("src/out", "1\n2\n");
    write("src/a.md", example("3", "{{#include out:1}}"));
    write("src/b.md", example("1", "{{#include out:1}}"));
    assertRun(1, "b.md would not read back", "bless @");
    write("src/a.md", example("3", "{{#include out}}"));
    assertRun(1, "included by line numbers", "bless @");
    assertEquals("1\n2\n", read("src/out"));
  }

  @Test
  void blessSparesLinesThatAreIncludedAsSource() throws IOException {
    write("src/tide.py", "print(1)\n");
    write("src/a.md", example("3", "{{#include tide.py}}"));
    write("src/b.md", "```python\n{{#rustdoc_include tide.py}}\n```\n");
    assertRun(1, "b.md includes these lines as something other than an output", "bless @");
    assertRun(1, "@/src/b.md includes @/src/tide.py too", "bless @/src/a.md");
    assertEquals("print(1)\n", read("src/tide.py"));
    write("src/b.md", "# B\n");
    assertRun(0, "1 blessed", "bless @/src/a.md");
    assertEquals("3\n", read("src/tide.py"));
  }

  @Test
  void blessEmptiesAnIncludedOutputOrSaysWhyNot() throws IOException {
    write("src/out", "1\n");
    write("src/a.md", "```console\n$ echo 0\n0\n{{#include out}}\n```\n");
    assertRun(1, "nothing is left of the output in @/src/out", "bless @");
    write("src/a.md", "```console\n$ mkdir d\n{{#include out}}\n```\n");
    assertRun(0, "1 blessed", "bless @");
    assertEquals("[exit 0]\n", read("src/out"));
    assertRun(0, "1 passed", "test @");
  }

  @Test
  void onlyTheChosenChaptersAreTested() throws IOException {
    write("src/a.md", example("1", "1"));
    write("src/b.md", "# Installing\n\n```sh\n$ make install\n```\n\n" + example("1", "2"));
    assertRun(2, "these commands would not run", "test @");
    write("hql-book.toml", "test-chapters = ['a.*']\n");
    assertRun(0, "1 passed, 0 failed", "site @ --out @/site");
    assertTrue(read("site/b.html").contains("make install"));
    write("hql-book.toml", "test-chapters = ['a.md', 'c.md']\n");
    assertRun(2, "`c.md` in `test-chapters` matches no chapter", "test @");
  }

  @Test
  void brokenLinksMayBeOnlyWarnings() throws IOException {
    write("src/SUMMARY.md", "- [A](a.md)\n- [C](sea/c.md)\n");
    write("src/sea/c.md", "[API](../../api/tide.md#neap)\n");
    assertRun(2, "it leads out of the book", "site @ --out @/site");
    write("hql-book.toml", "site.broken-links = 'warn'\n");
    assertRun(0, "warning: @/src/sea/c.md:1: broken link", "site @ --out @/site");
    assertTrue(read("site/sea/c.html").contains("href=\"../../api/tide.html#neap\""));
    assertTrue(read("site/print.html").contains("href=\"sea/../../api/tide.html#neap\""));
  }

  @Test
  void anExampleThatNoIncludeReachesIsAnError() throws IOException {
    write("src/part.md", example("1", "1") + example("2", "2"));
    write("src/a.md", "{{#include part.md:1:7}}\n");
    assertRun(2, "@/src/part.md:8: this example would not run", "test @");
  }

  @Test
  @Timeout(20)
  void anIncludedFileIsWatched() throws Exception {
    write("outside", "1");
    write("src/a.md", "{{#include ../outside}}\n");
    Watcher watcher = new Watcher(List.of(home), List.of(), List.of());
    Thread waiter =
        new Thread(
            () -> {
              try {
                watcher.awaitChange();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
    waiter.start();
    while (waiter.isAlive()) {
      write("outside", read("outside") + "1");
      waiter.join(100);
    }
  }

  @Test
  void theExtensionsRunAndRender() throws IOException {
    write("src/draft.md", "# Unlisted\n");
    write(
        "src/a.md",
        """
        # Neap tides {#neap .wide}

        ~~High~~ low[^1], see [here](#neap).

        [^1]: Twice a month.

        - [x] measured

        > [!TIP]
        > Wait.

        ```hql,ignore
        not a program
        ```

        !!! warning "<Mud>"

        """
            + example("1 + 1", "3").indent(4));
    assertRun(0, "blessed a.md#neap", "bless @");
    assertTrue(read("src/a.md").endsWith("    ```text\n    2\n    ```\n"));
    assertRun(0, "", "site @ --out @/site");
    String page = read("site/a.html");
    for (String part :
        List.of(
            "<h1 id=\"neap\">Neap tides<",
            "<del>High</del>",
            "href=\"#fn-1\"",
            "<li id=\"fn-1\">",
            "type=\"checkbox\"",
            "data-kind=\"tip\"><p class=\"admonition-title\">Tip</p>",
            "&lt;Mud&gt;</p>")) {
      assertTrue(page.contains(part), part);
    }
    assertFalse(read("site/print.html").contains("id=\"fn-1\""));
    assertFalse(Files.exists(home.resolve("site/draft.md")));
  }

  @Test
  void theRustNotationIsRead() throws IOException {
    write(
        "../rust/one.hmd",
        "<!-- define: a -->\n```hql\na = 1\n```\n<!-- define: b -->\n"
            + example("b = 2\nb", "2")
            + "<!-- run: check with a,b --to json -->\n```hql\nb\n```\n"
            + "<!-- run: skip -->\n```hql\n```\n<!-- run: novault -->\n"
            + example("x", "execute failure[io]: lost")
            + example("y", "execute error[io]: lost"));
    List<Example> all = Book.read(home.resolveSibling("rust")).examples();
    assertEquals(5, all.size());
    var combined = all.get(1).steps().get(0).pipeline();
    assertEquals(List.of("check", "-", "--to", "json"), combined.commands().get(0).arguments());
    assertEquals("a = 1\nb = 2\nb\nb", combined.input().text());
    assertEquals("no reason given", all.get(2).skip());
    assertTrue(all.get(3).isInvalid() && all.get(4).isInvalid());
    assertRun(0, "1 passed", "test @/../rust --filter one.hmd#top");
  }
}
