package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Playwright;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What browsers do differently, in a stock Firefox: files, the clipboard, and folded targets. */
class FirefoxIT extends InBrowser {
  @Override
  Browser launch(Playwright driver) {
    // This channel speaks WebDriver BiDi, and so needs no patched browser.
    return driver
        .firefox()
        .launch(
            new BrowserType.LaunchOptions()
                .setChannel("moz-firefox")
                .setExecutablePath(find("FIREFOX", "firefox-esr", "firefox")));
  }

  @Test
  void searchesFromAFile() {
    open("guide/builtins.html");
    page.keyboard().press("/");
    page.keyboard().type("fahtoms");
    page.keyboard().press("Enter");
    assertThat(page.locator("h2:target")).hasText("Depths");
    assertThat(page.locator("article mark").first()).hasText("fathoms");
  }

  @Test
  void copiesAProgramWithItsSharedBlock() {
    open("guide/tides.html");
    Locator program = page.locator(".program").last();
    program.hover();
    program.locator(".copy").click();
    assertThat(program.locator(".copy")).hasText("Copied");
    page.evaluate("document.body.append(document.createElement('textarea'))");
    page.locator("textarea").press("Control+v");
    assertThat(page.locator("textarea")).hasValue("low = 2\n{size: [low] | size}");
  }

  @Test
  void opensTheDiffOfAFailure() {
    open("conformance.html");
    page.click(".failures a");
    assertThat(page.locator(".verdict ins")).isInViewport();
  }

  @Test
  void coloursAnotherLanguage() throws IOException {
    openChapter("```python\nimport tides\n```\n");
    assertThat(page.locator(".keyword")).hasText("import");
  }
}
