package dev.hqlbook.tools.site;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteBuilderTest {
  private Path book;

  @BeforeEach
  void start(@TempDir Path directory) {
    book = directory.resolve("book");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(book.resolve(name).getParent());
    Files.writeString(book.resolve(name), text);
  }

  private Site build() throws IOException {
    return SiteBuilder.build(Book.read(book), List.of());
  }

  private String problems() {
    return assertThrows(BookException.class, this::build).getMessage().replace(book + "/", "");
  }

  private List<String> linksIn(String page) throws IOException {
    String text = build().made().get(page);
    String article = text.substring(text.indexOf("<article>"), text.indexOf("</article>"));
    return Pattern.compile("(?<!\"anchor\") (?:href|src)=\"([^\"]*)\"")
        .matcher(article)
        .results()
        .map(link -> link.group(1))
        .toList();
  }

  @Test
  void eachBrokenLinkAndUnlistedChapterFailsAtItsLine() throws IOException {
    write("SUMMARY.md", "- [A](a.md)\n- [B](b.md)\n");
    write(
        "a.md",
        """
        # A

        A [missing chapter](gone.md), and on the paragraph's
        second line a [missing anchor](b.md#nowhere).

        | In | a table |
        |---|---|
        | [unlisted](left-out.md) | ![image](gone.png) |

        <div>
        <img src="gone.gif">
        </div>

        > [Outside](../secret.txt)
        """);
    write("b.md", "# B\n");
    write("left-out.md", "# Left out\n");
    write("../secret.txt", "");
    assertEquals(
        """
        a.md:3: broken link `gone.md`: the book has no file gone.md
        a.md:4: broken link `b.md#nowhere`: b.md has no anchor #nowhere
        a.md:8: broken link `left-out.md`: left-out.md is not among the book's chapters
        a.md:8: broken image `gone.png`: the book has no file gone.png
        a.md:11: broken link `gone.gif`: the book has no file gone.gif
        a.md:14: broken link `../secret.txt`: it leads out of the book\
        """,
        problems());
  }

  @Test
  void linksAreRelativeOnAPageAndStayInThePrintView() throws IOException {
    write("SUMMARY.md", "- [A](x/a%20b.md)\n- [R](y/README.md)\n");
    write(
        "x/a b.md",
        "[1](../y/) [2](/y/README.md#größe) [3](../y/index.html#own) ![4](p.png) [5](mailto:a@example.org)\n");
    write("y/README.md", "# Größe\n\n<a id=\"own\"></a> [6](<../x/a b.md#top>) [7](#größe)\n");
    write("x/p.png", "");
    String anchor = "gr%C3%B6%C3%9Fe";
    assertEquals(
        List.of(
            "../y/index.html",
            "../y/index.html#" + anchor,
            "../y/index.html#own",
            "../x/p.png",
            "mailto:a@example.org"),
        linksIn("x/a b.html"));
    assertEquals("y/index.html", linksIn("index.html").get(0));
    String y = "#y/index.html%3A";
    assertEquals(
        List.of(
            y,
            y + anchor,
            y + "own",
            "x/p.png",
            "mailto:a@example.org",
            "#x/a%20b.html%3A",
            y + anchor),
        linksIn("print.html"));
    String print = build().made().get("print.html");
    for (String id :
        List.of("y/index.html:", "y/index.html:größe", "y/index.html:own", "x/a b.html:")) {
      assertTrue(print.contains(" id=\"" + id + "\""), id);
    }
  }

  @Test
  void summaryIsTheContentsPageAndHtmlMayEscapeAnAmpersand() throws IOException {
    write("SUMMARY.md", "- [A](a.md)\n");
    write(
        "a.md", "[1](SUMMARY.md) [2](/) <img src='q&amp;a.png'> <a href='//example.org?a&amp;b'>");
    write("q&a.png", "");
    assertEquals(List.of("contents.html", "index.html", "q%26a.png"), linksIn("a.html"));
    assertTrue(build().made().get("a.html").contains("href='//example.org?a&amp;b'"));
  }

  @Test
  void signaturesInTheIndexAreLinkedToo() throws IOException {
    write("builtins.md", "## `Set`\n## `size`\n```signature\nsize(values: Set<T>): Int\n```\n");
    assertEquals(List.of("#size", "#set"), linksIn("builtins.html"));
  }

  @Test
  void publishesNothingHiddenOrFromOutside() throws IOException {
    write("SUMMARY.md", "- [A](a.md)\n");
    write("a.md", "# A\n");
    write("paper.pdf", "");
    write(".env", "");
    write("old/" + SiteFolder.LIST, "");
    write("old/a.html", "");
    write("../secret.txt", "");
    Files.createSymbolicLink(book.resolve("link.txt"), Path.of("../secret.txt"));
    assertEquals(Set.of("paper.pdf"), build().copied().keySet());
    write("a.md", "[a](link.txt) [b](.env)");
    assertEquals(2, problems().lines().count());
  }

  @Test
  void folderWithoutASummaryPublishesOnlyWhatIsLinked() throws IOException {
    write("a.md", "![](logo.png)");
    write("logo.png", "");
    write("salaries.csv", "");
    assertEquals(Set.of("logo.png"), build().copied().keySet());
  }

  @Test
  void ownPagesGiveWayToChaptersAndNothingIsOverwritten() throws IOException {
    write("print.md", "# On printing\n");
    assertFalse(build().made().get("print.html").contains("class=\"chapter\""));
    assertTrue(build().made().get("print-1.html").contains("class=\"chapter\""));
    write("README.md", "");
    write("index.md", "");
    assertEquals("index.md:1: another chapter also becomes index.html", problems());
  }

  @Test
  void onlyUsesOfBuiltInsAreLinked() throws IOException {
    write("builtins.md", "## `size`\n## `sum`\n## `env.var`\n");
    write(
        "a.md",
        "```hql\nsum = 1\n{size: e.size, a: sum(), b: \"size\", c: xs.size(), d: env.var()}\n```\n");
    assertEquals(List.of("builtins.html#size", "builtins.html#envvar"), linksIn("a.html"));
  }

  @Test
  void pageOfALongBookIsNoLargerThanOfAShorterOne() throws IOException {
    int[] sizes = new int[2];
    for (int i = 0; i < 400; i++) {
      write((1000 + i) + ".md", "# Chapter\n");
      if (i % 200 == 199) {
        sizes[i / 200] = build().made().get("1100.html").length();
      }
    }
    assertEquals(sizes[0], sizes[1]);
    assertEquals(400, linksIn("contents.html").size());
  }

  @Test
  void errorWrapsInItsMessageButNotAboveItsCarets() throws IOException {
    write("a.md", "```hql\n<\n```\n\n```text\nparse failure[x]: <\n1 | <\n  | ^\n```\n");
    String pane =
        "<code><span class=\"message\">parse failure[x]: &lt;</span>\n"
            + "<span class=\"excerpt\">1 | &lt;\n  | <span class=\"carets\">^</span></span></code>";
    assertTrue(build().made().get("a.html").contains(pane));
  }

  @Test
  void wrongSettingIsNamed() throws IOException {
    write("a.md", "");
    write("book.toml", "[site]\nedit-uri = 'x'\n");
    assertTrue(problems().matches("book.toml: .*`edit-uri`.*edit-url.*"), problems());
  }
}
