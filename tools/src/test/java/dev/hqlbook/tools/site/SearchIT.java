package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search dialog. */
class SearchIT extends InBrowser {
  private static final String STEPS =
      """
      # Steps

      ## Mistakes

      There is no `gruop`, and no `countby`. To filter() nothing is wrong.

      ## Scattered

      A line, a line and a line, each by itself: by each, by each.

      ## Reading

      It reads line by
      *line*.

      ## `group`

      Gathers.

      ## `count_by`

      Tallies.

      ## `filter`

      Keeps some.
      """;

  private void search(String query) {
    page.keyboard().press("/");
    page.keyboard().type(query);
  }

  @Test
  void searchesAndMarksTheWords() {
    open("guide/builtins.html");
    page.keyboard().press("/");
    page.keyboard().type("FATHOMS <b>7");
    assertThat(page.locator(".search li")).hasCount(1);
    assertThat(page.locator(".search li mark").nth(1)).hasText("<b>7");
    page.keyboard().press("Enter");
    assertThat(page.locator("h2:target")).hasText("Depths");
    assertThat(page.locator("article mark").first()).hasText("fathoms");
    page.keyboard().press("/");
    page.keyboard().type("size");
    assertThat(page.locator(".search li b")).hasText(new String[] {"size", "Shared blocks"});
    page.keyboard().type("(((");
    assertThat(page.locator(".search [role=status]")).hasText("No sections found");
  }

  @ParameterizedTest
  @CsvSource({
    "gruop, Mistakes group",
    "countby, Mistakes count_by",
    "fitler, filter Mistakes",
    "talies, count_by",
    "filter(), filter Mistakes",
    ".filter, filter Mistakes",
    "\"line by line\", Reading",
    "“line by line”, Reading",
    "line by line, Reading Scattered"
  })
  void findsWhatWasMeant(String query, String headings) throws IOException {
    openChapter(STEPS);
    search(query);
    assertThat(page.locator(".search li b")).hasText(headings.split(" ", -1));
  }

  @Test
  void enterWaitsForALateIndex() {
    List<Route> held = new ArrayList<>();
    page.route("**/search-index.js", held::add);
    open("index.html");
    search("fathoms");
    page.keyboard().press("Enter");
    assertThat(page.locator(".search [role=status]")).hasText("Loading the index…");
    page.waitForCondition(() -> !held.isEmpty());
    held.get(0).resume();
    assertThat(page.locator("h2:target")).hasText("Depths");
  }

  @Test
  void nextSearchRetriesAnIndexThatFailed() {
    page.route("**/search-index.js", Route::abort, new Page.RouteOptions().setTimes(1));
    open("index.html");
    page.keyboard().press("/");
    assertThat(page.locator(".search [role=status]")).containsText("did not load");
    page.keyboard().type("fathoms");
    assertThat(page.locator(".search li b")).hasText("Depths");
    errors.removeIf(error -> error.contains("search-index.js"));
  }
}
