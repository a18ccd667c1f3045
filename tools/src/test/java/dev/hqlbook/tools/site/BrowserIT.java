package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.run.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding the way through a site that is opened from files. */
class BrowserIT extends InBrowser {
  @Test
  void navigatesByLinksAndKeys() {
    open("index.html");
    page.keyboard().press("ArrowRight");
    assertHeading("Reading tides");
    assertThat(page.locator(".sidebar [aria-current]")).hasText("Reading tides");
    page.click(".outline >> text=Shared blocks");
    assertThat(page.locator("h2:target")).hasText("Shared blocks");
    page.click("a.builtin");
    assertThat(page.locator("h2:target")).hasText("size");
    assertHeading("Built-ins");
    page.keyboard().press("ArrowLeft");
    assertHeading("Reading tides");
    page.click(".bar .print");
    assertThat(page.locator("h1")).hasCount(3);
    page.click("text=the depths");
    assertThat(page.locator("h2:target")).hasText("Depths");
  }

  @Test
  void themeChangesAndIsKept() {
    String background = "getComputedStyle(document.body).backgroundColor";
    open("index.html");
    Object light = page.evaluate(background);
    page.click(".bar .theme");
    Object dark = page.evaluate(background);
    assertNotEquals(light, dark);
    page.reload();
    assertEquals(dark, page.evaluate(background));
  }

  @Test
  void conformancePageLeadsToTheDiff() {
    open("index.html");
    page.click(".sidebar >> text=Conformance");
    assertHeading("Conformance");
    assertThat(page.locator(".engines h2")).hasText(SmallBook.RIVAL);
    assertThat(page.locator(".matrix td a")).hasText(new String[] {"0/1", "1/2"});
    assertEquals(20, page.locator(".engines img").evaluate("badge => badge.naturalHeight"));
    page.locator(".matrix td a").first().click();
    assertThat(page.locator(".verdict ins")).isInViewport();
    assertThat(page.locator(".verdict ins")).hasText("+ <script>6</script>");
  }

  @Test
  void fitsAPhone() {
    use(new Browser.NewContextOptions().setViewportSize(360, 740));
    open("guide/tides.html");
    assertEquals(360, page.evaluate("document.documentElement.scrollWidth"));
    assertThat(page.locator(".sidebar")).isHidden();
    page.click(".bar .menu");
    page.click(".sidebar >> text=Welcome");
    assertHeading("Welcome");
  }

  @Test
  void readsWithoutScripts() {
    use(new Browser.NewContextOptions().setViewportSize(360, 740).setJavaScriptEnabled(false));
    open("index.html");
    assertThat(page.locator(".bar .find")).isHidden();
    page.click(".bar .menu");
    page.click("article >> text=Reading tides");
    assertThat(page.locator(".written")).containsText("4 fathoms");
  }

  @Test
  void longBookGetsItsWholeSidebar(@TempDir Path folder) throws IOException {
    Files.createDirectories(folder.resolve("book/part"));
    for (int i = 100; i < 400; i++) {
      Files.writeString(folder.resolve("book/part/" + i + ".md"), "# Chapter " + i);
    }
    SiteFolder.write(
        SiteBuilder.build(Book.read(folder.resolve("book")), List.of()), site.resolve("long"));
    open("long/part/399.html");
    assertThat(page.locator(".sidebar a")).hasCount(300);
    assertThat(page.locator(".sidebar [aria-current]")).isInViewport();
    page.click(".sidebar >> text=Chapter 100");
    assertHeading("Chapter 100");

    Locator middle = page.locator(".sidebar >> text=Chapter 250");
    middle.evaluate("link => link.scrollIntoView({block: 'end'})");
    double clickedAt = middle.boundingBox().y;
    middle.click();
    assertHeading("Chapter 250");
    assertThat(page.locator(".sidebar a")).hasCount(300);
    assertEquals(clickedAt, middle.boundingBox().y, 2);
  }

  @Test
  void indexOfBuiltinsLeadsToExamples() {
    open("guide/builtins.html");
    assertThat(page.locator(".uses"))
        .hasText(new String[] {"Example: Reading tides", "Example: Welcome"});
    page.click("h2 >> text=sum");
    assertThat(page.locator(".example:target .program pre")).hasText("[2, 3] | sum");
    page.goBack();
    page.click(".uses >> text=Reading tides");
    assertThat(page.locator(".example:target .program pre")).containsText("| size");
  }

  @Test
  void failuresAreListedAndLeadFromOneToTheNext() throws IOException {
    Verdict first = new Verdict.Broke(Verdict.Kind.CRASH, 1, "first crash");
    Verdict second = new Verdict.Broke(Verdict.Kind.CRASH, 1, "second crash");
    Verdict third = new Verdict.Broke(Verdict.Kind.CRASH, 1, "third crash");
    SiteFolder.write(
        SiteBuilder.build(
            SmallBook.read(),
            List.of(SmallBook.rival(), SmallBook.report("frail", first, second, third))),
        site.resolve("frail"));
    open("frail/conformance.html");
    assertThat(page.locator(".failures").last().locator("a"))
        .hasText(
            new String[] {
              "welcome.md#welcome", "guide/tides.md#copy", "guide/tides.md#shared-blocks"
            });
    page.locator(".failures").last().locator("a").first().click();
    assertThat(page.locator(".verdict[open] pre")).hasText("first crash");
    page.click(".verdict[open] >> text=Next failure");
    assertThat(page.getByText("second crash")).isInViewport();
    page.click(".verdict[open] >> text=Next failure");
    assertThat(page.getByText("third crash")).isInViewport();
    Locator last = page.locator(".trail").last();
    assertThat(last.locator("> *")).hasText(new String[] {"Failure 3 of 3", "All failures"});
    last.locator("a").click();
    assertThat(page.locator("h2:target")).hasText("Failures of frail (3)");
  }
}
