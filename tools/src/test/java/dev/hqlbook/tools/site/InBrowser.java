package dev.hqlbook.tools.site;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the tests of the site in a browser share. Any console error, and any request to another
 * host, fails a test.
 */
@Tag("slow")
abstract class InBrowser {
  @TempDir static Path site;
  private static Playwright playwright;
  private static Browser browser;

  final List<String> errors = new ArrayList<>();
  Page page;
  Process server;

  /** The program that a variable names, or else the first of these on the PATH. */
  static Path find(String variable, String... names) {
    Stream<Path> onPath =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)));
    return Stream.concat(Stream.ofNullable(System.getenv(variable)).map(Path::of), onPath)
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort("no " + names[0] + " on PATH or in " + variable));
  }

  /** Starts the browser of a test class. */
  Browser launch(Playwright driver) {
    List<String> flags =
        List.of(
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");
    Path chromium = find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
    return driver
        .chromium()
        .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium).setArgs(flags));
  }

  @BeforeAll
  static void prepare() throws IOException {
    SiteFolder.write(SiteBuilder.build(SmallBook.read(), List.of(SmallBook.rival())), site);
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
  }

  @AfterAll
  static void quit() {
    browser = null;
    playwright.close();
  }

  @BeforeEach
  void openPage() {
    if (browser == null) {
      browser = launch(playwright);
    }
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

  void use(Browser.NewContextOptions options) {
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

  void open(String name) {
    page.navigate(site.resolve(name).toUri().toString());
  }

  /** Builds a book of one chapter, and opens it from a file. */
  void openChapter(String markdown) throws IOException {
    Path folder = Files.createTempDirectory(site, "own");
    Path chapter = Files.writeString(folder.resolve("a.md"), markdown);
    SiteFolder.write(SiteBuilder.build(Book.read(chapter), List.of()), folder.resolve("site"));
    open(folder.getFileName() + "/site/a.html");
  }

  void usePhone() {
    use(
        new Browser.NewContextOptions()
            .setViewportSize(360, 740)
            .setHasTouch(true)
            .setIsMobile(true));
  }

  /** Starts the real command, and gives its address. */
  String serve(Path book) throws IOException {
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

  void assertHeading(String text) {
    assertThat(page.locator("h1")).hasText(text);
    page.waitForLoadState();
  }
}
