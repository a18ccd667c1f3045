package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.hqlbook.conformance.book.Book;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The site in Chromium. Any console error, and any request to another host, fails a test. */
@Tag("slow")
class BrowserIT {
  private static final Optional<Path> CHROMIUM = findChromium();

  @TempDir static Path site;
  private static Playwright playwright;
  private static Browser browser;

  private final List<String> errors = new ArrayList<>();
  private Page page;
  private Process server;

  /** The variable CHROMIUM, or else the first on the PATH. */
  private static Optional<Path> findChromium() {
    Stream<Path> onPath =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                folder ->
                    Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)));
    return Stream.concat(Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
        .filter(Files::isExecutable)
        .findFirst();
  }

  @BeforeAll
  static void launch() throws IOException {
    if (CHROMIUM.isEmpty()) {
      return;
    }
    SiteFolder.write(SiteBuilder.build(SmallBook.read(), List.of(SmallBook.rival())), site);
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    List<String> flags =
        List.of(
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions().setExecutablePath(CHROMIUM.get()).setArgs(flags));
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
  }

  @AfterAll
  static void quit() {
    if (playwright != null) {
      playwright.close();
    }
  }

  @BeforeEach
  void openPage() {
    assumeTrue(CHROMIUM.isPresent(), "no Chromium on PATH or in CHROMIUM");
    use(new Browser.NewContextOptions().setViewportSize(1400, 900));
  }

  @AfterEach
  void checkConsole() throws InterruptedException {
    if (page != null) {
      page.context().close();
    }
    if (server != null) {
      server.destroy();
      server.waitFor();
    }
    assertEquals(List.of(), errors);
  }

  private void use(Browser.NewContextOptions options) {
    if (page != null) {
      page.context().close();
    }
    BrowserContext context = browser.newContext(options);
    page = context.newPage();
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text() + " at " + message.location());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().matches("(file:|data:|http://localhost:).*")) {
            errors.add("loads " + request.url());
          }
        });
  }

  private void open(String name) {
    page.navigate(site.resolve(name).toUri().toString());
  }

  /** Starts the real command, and gives its address. */
  private String serve(Path book) throws IOException {
    server =
        new ProcessBuilder("bin/hql-book", "serve", book.toString(), "--listen", "0")
            .redirectErrorStream(true)
            .start();
    return server
        .inputReader(StandardCharsets.UTF_8)
        .lines()
        .filter(line -> line.startsWith("Serving "))
        .findFirst()
        .orElseThrow()
        .split(" ", -1)[1];
  }

  private void assertHeading(String text) {
    assertThat(page.locator("h1")).hasText(text);
    page.waitForLoadState();
  }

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
    page.click(".example:target summary");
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
}
