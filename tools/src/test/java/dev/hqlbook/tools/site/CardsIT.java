package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cards of examples and code, in a site that is opened from files. */
class CardsIT extends InBrowser {
  private static final String SHARING =
      """
      # Sharing

      ```text file=pier.txt
      open
      ```

      <!-- define: name -->
      ```hql
      name = "O'Neil <b>"
      ```

      <!-- run: with name -->
      ```hql
      name + " has a long line of text, which reaches the far edge of any phone"
      ```

      ```text
      $ hql '…' --arg "a= '…' " > pier.txt
      ```

      Again:

      ```text
      $ hql '...' --to json
      ```
      """;

  private Object copy(Locator pane) {
    page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    pane.hover();
    pane.locator(".copy").click();
    assertThat(pane.locator(".copy")).hasText("Copied");
    return page.evaluate("navigator.clipboard.readText()");
  }

  @Test
  void whatIsCopiedRunsByItself() throws IOException {
    openChapter(SHARING);
    String own = "name + \" has a long line of text, which reaches the far edge of any phone\"";
    assertEquals("name = \"O'Neil <b>\"\n" + own, copy(page.locator(".program")));
    String quoted = "'name = \"O'\\''Neil <b>\"\n" + own + "'";
    assertEquals(
        "hql " + quoted + " --arg \"a= '…' \" > pier.txt", copy(page.locator(".command").first()));
    assertEquals("hql " + quoted + " --to json", copy(page.locator(".command").last()));
    page.click("text=Starts with");
    assertThat(page.locator(".shared[open] pre")).hasText("name = \"O'Neil <b>\"");
  }

  @Test
  void hidesTheLinesOfRustThatMdBookHides() throws IOException {
    openChapter("```rust,ignore\n# use a::B;\n#\n#[test]\n  # }\n## x\n```\n\n```sh\n# y\n```\n");
    assertEquals(List.of("#[test]\n# x", "# y"), page.locator("pre code").allTextContents());
  }

  @Test
  void foldedInputHasItsFocusRingInsideTheCard() throws IOException {
    openChapter(SHARING);
    Locator folded = page.locator(".input summary");
    page.locator(".shared summary").first().press("Shift+Tab");
    assertThat(folded).isFocused();
    assertThat(folded).hasCSS("outline-style", "solid");
    assertThat(folded).hasCSS("outline-width", "2px");
    assertThat(folded).hasCSS("outline-offset", "-2px");
  }

  @Test
  void touchScreenShowsCopyClearOfTheCode() throws IOException {
    usePhone();
    openChapter(SHARING);
    String coversText =
        """
        button => {
          const box = button.getBoundingClientRect();
          const text = new Range();
          text.selectNodeContents(button.parentElement.querySelector("code"));
          return [...text.getClientRects()].some((line) => line.top < box.bottom && line.right > box.left);
        }
        """;
    Locator buttons = page.locator(".copy:visible");
    assertThat(buttons).hasCount(5);
    for (Locator button : buttons.all()) {
      assertThat(button).hasCSS("opacity", "1");
      assertEquals(false, button.evaluate(coversText));
    }
  }

  @Test
  void phoneShowsBothTheMessageAndTheCarets() throws IOException {
    usePhone();
    String program = "1 + ".repeat(20) + "tide";
    openChapter(
        """
        ```hql
        %s
        ```

        ```text
        [stderr]
        error: unbound name
          |
        1 | %s
          | %s^^^^
        [exit 1]
        ```
        """
            .formatted(program, program, " ".repeat(80)));
    assertThat(page.locator(".carets")).isInViewport();
    assertThat(page.locator(".message")).isInViewport();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "python ~ return \"<b>#\" # if 2 ~ keyword:return string:\"<b>#\" comment:# if 2",
        "rust,ignore ~ fn f<'a>(x: &'a Vec) // c ~ keyword:fn type:Vec comment:// c",
        "sh ~ for x in a#b; do ls --if $x ~ keyword:for keyword:in keyword:do type:$x",
        "SQL ~ Select 1.5 -- c ~ keyword:Select number:1.5 comment:-- c",
        "toml ~ port = 80 ~ builtin:port number:80",
        "yaml ~ open: true ~ builtin:open keyword:true",
        "html ~ <img src=\"x\"> ~ keyword:<img string:\"x\" keyword:>"
      })
  void coloursOtherLanguagesAndKeepsTheirText(String language, String code, String tokens)
      throws IOException {
    openChapter("```" + language + "\n" + code + "\n```\n");
    Locator spans = page.locator("pre code *");
    spans.first().waitFor();
    assertEquals(
        tokens,
        spans.evaluateAll("all => all.map((s) => `${s.className}:${s.textContent}`).join(' ')"));
    assertEquals(code, page.locator("pre code").textContent());
  }
}
