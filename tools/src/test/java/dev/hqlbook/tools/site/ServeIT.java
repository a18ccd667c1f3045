package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The site under {@code hql-book serve}. */
class ServeIT extends InBrowser {
  @Test
  void runsAnEditedExample() throws IOException {
    page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    page.navigate(serve(SmallBook.FOLDER));
    Locator example = page.locator(".example");
    assertThat(example.locator(".verdict")).hasText("passed on reference");
    example.locator(".program").hover();
    example.locator(".program .copy").click();
    assertThat(example.locator(".program .copy")).hasText("Copied");
    assertEquals("[2, 3] | sum", page.evaluate("navigator.clipboard.readText()"));

    example.locator(".change").click();
    example.locator("textarea").fill("[20, 22] | sum");
    example.locator(".run").click();
    assertThat(example.locator(".output pre")).hasText("42");
    assertThat(example.locator(".verdict")).isHidden();
    example.locator("textarea").fill("\"<img src=x>\" +");
    page.keyboard().press("Control+Enter");
    assertThat(example.locator(".error pre")).containsText("\"<img src=x>\" +");
    example.locator(".reset").click();
    assertThat(example.locator("pre")).hasText(new String[] {"[2, 3] | sum", "5"});
  }

  @Test
  void reloadsOnChangeAndShowsWhyABuildFailed(@TempDir Path book) throws IOException {
    Path chapter = Files.writeString(book.resolve("a.md"), "# Before\n");
    page.navigate(serve(book));
    assertHeading("Before");
    Files.writeString(chapter, "# After\n\n[broken](b.md)\n");
    assertThat(page.locator(".problems")).containsText("a.md:3: broken link");
    assertHeading("Before");
    Files.writeString(chapter, "# After\n");
    assertHeading("After");
  }

  @Test
  void missingPageLeadsHomeFromAnyDepth() throws IOException {
    page.navigate(serve(SmallBook.FOLDER) + "no/such/page.html");
    assertThat(page.locator("a"))
        .hasAttribute("href", Pattern.compile("localhost:\\d+/index.html$"));
    page.click("a");
    assertHeading("Welcome");
    errors.removeIf(error -> error.contains("404") && error.contains("/no/"));
  }

  @Test
  void editsOutliveTheArrowKeysAndANewBuild(@TempDir Path book) throws IOException {
    Files.writeString(book.resolve("a.md"), "# First\n");
    String example = "\n\n```hql\n1\n```\n\n```text\n1\n```\n";
    Path chapter = Files.writeString(book.resolve("b.md"), "# Second" + example);
    page.navigate(serve(book) + "b.html");
    List<String> questions = new ArrayList<>();
    page.onDialog(
        dialog -> {
          questions.add(dialog.type());
          dialog.dismiss();
        });
    page.click(".change");
    page.fill("textarea", "6 * 7");
    page.click(".run");
    assertThat(page.locator(".output pre")).hasText("42");
    page.keyboard().press("ArrowLeft");
    Files.writeString(chapter, "# Changed" + example);
    assertThat(page.locator(".paused")).containsText("paused until you reset");
    assertThat(page.locator("textarea")).hasValue("6 * 7");
    assertEquals(List.of(), questions);

    page.locator(".pager [rel=prev]").dispatchEvent("click");
    page.waitForCondition(() -> questions.contains("beforeunload"));
    page.click(".reset");
    assertHeading("Changed");
  }

  @Test
  void saysWhyAShellsExampleHasNoRun(@TempDir Path book) throws IOException {
    Files.writeString(book.resolve("a.md"), "# A\n\n```console\n$ true\n```\n");
    Files.writeString(
        book.resolve("book.toml"),
        "command = 'sh'\nshell = 'sh'\ndefault-engine = 'e'\nengines.e.command = 'sh'\n");
    page.navigate(serve(book));
    assertThat(page.locator(".actions")).containsText("would run on your real disk");
    assertThat(page.locator(".run")).hasCount(0);
  }

  @Test
  void saysThatTheServerHasStopped() throws IOException {
    page.navigate(serve(SmallBook.FOLDER));
    server.destroy();
    assertThat(page.locator(".paused")).containsText("does not answer");
    page.close();
    // The server may be stopped between two requests or within an answer.
    errors.removeIf(error -> error.contains("net::ERR_"));
  }

  @Test
  void missingPageKeepsTheTheme() throws IOException {
    String address = serve(SmallBook.FOLDER);
    page.navigate(address);
    page.click(".bar .theme");
    String dark = (String) page.evaluate("getComputedStyle(document.body).backgroundColor");
    page.navigate(address + "absent.html");
    assertThat(page.locator("html")).hasCSS("background-color", dark);
    errors.removeIf(error -> error.contains("404") && error.contains("/absent.html"));
  }

  @Test
  void folderGetsItsSlash(@TempDir Path book) throws IOException {
    Files.writeString(
        Files.createDirectory(book.resolve("dry dock")).resolve("README.md"), "# Dock\n");
    String address = serve(book);
    page.navigate(address + "dry%20dock?a=%26");
    assertThat(page).hasURL(address + "dry%20dock/?a=%26");
    assertHeading("Dock");
  }
}
