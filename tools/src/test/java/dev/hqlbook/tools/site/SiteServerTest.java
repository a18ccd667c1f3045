package dev.hqlbook.tools.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.tools.cli.HqlMain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteServerTest {
  private static final String LOCAL = "Host: localhost:3000\r\n";
  private static final String SUM = "welcome.md#welcome";
  private static final Book BOOK = SmallBook.read();
  private static Playground playground;
  private static SiteServer server;

  @BeforeAll
  static void start() throws IOException {
    playground = new Playground(HqlMain.class, Duration.ofMinutes(1));
    server = new SiteServer(0, playground);
  }

  @AfterAll
  static void stop() {
    server.close();
    playground.close();
  }

  @BeforeEach
  void show() throws IOException {
    server.show(BOOK, SiteBuilder.build(BOOK, List.of()), "");
  }

  /** By socket, since an HTTP client would not send a Host of our choosing. */
  private static String ask(String request, String headers, String body) throws IOException {
    int port = URI.create(server.address()).getPort();
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      String length = "Content-Length: " + body.getBytes(UTF_8).length + "\r\n";
      String all =
          request + " HTTP/1.1\r\nConnection: close\r\n" + headers + length + "\r\n" + body;
      socket.getOutputStream().write(all.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static String status(String request, String headers) throws IOException {
    return ask(request, headers, "").substring(9, 12);
  }

  /** The words of the panes that a run gives. */
  private static String run(String id, Map<String, String> edits) throws IOException {
    ObjectMapper json = new ObjectMapper();
    String reply =
        ask("POST /-/run", LOCAL, json.writeValueAsString(Map.of("id", id, "edits", edits)));
    StringBuilder panes = new StringBuilder();
    json.readTree(reply.substring(reply.indexOf("\r\n\r\n")))
        .forEach(html -> panes.append(html.asText()));
    return RawHtml.words(panes.toString()).replaceAll("\\s+", " ").strip();
  }

  @Test
  void refusesAForeignHostOrOrigin() throws IOException {
    assertEquals("200", status("GET /", LOCAL + "Origin: http://localhost:3000\r\n"));
    for (String foreign :
        List.of(
            "",
            "Host: localhost.example.org\r\n",
            LOCAL + "Origin: http://example.org\r\n",
            LOCAL + "Origin: http://localhost:4000\r\n",
            LOCAL + "Origin: null\r\n")) {
      assertEquals("403", status("GET /", foreign), foreign);
      assertEquals("403", status("POST /-/run", foreign), foreign);
    }
  }

  @Test
  void servesOnlyTheSite() throws IOException {
    assertTrue(ask("GET /images/wave.svg", LOCAL, "").contains("image/svg+xml"));
    for (String path : List.of("/book.toml", "/../../pom.xml", "/images/%2e%2e/welcome.md")) {
      assertEquals("404", status("GET " + path, LOCAL), path);
    }
    assertEquals("405", status("GET /-/run", LOCAL));
    assertTrue(ask("POST /-/run", LOCAL, "{").startsWith("HTTP/1.1 400"));
  }

  @Test
  void bookThatIsNotRunnableHasNoRun() throws IOException {
    assertTrue(ask("GET /", LOCAL, "").contains("data-why-not=\"\""));
    server.show(BOOK, SiteBuilder.build(BOOK, List.of()), "it is $1 \"real\"");
    assertTrue(ask("GET /", LOCAL, "").contains("data-why-not=\"it is $1 &quot;real&quot;\""));
    assertEquals("403", status("POST /-/run", LOCAL));
  }

  @Test
  void runsEditedProgramsFilesAndCommands() throws IOException {
    assertEquals("Output 5", run(SUM, Map.of()));
    assertEquals("Output 42", run("guide/tides.md#shared-blocks", Map.of("program", "low * 21")));
    Map<String, String> edits =
        Map.of(
            "file depths.txt", "<i>\nsecond",
            "program",
                "tap(file(\"depths.txt\"), Lines) | take(1) | sink(file(\"copy.txt\"), Lines)",
            "command 3", "echo changed",
            "command 4", "uname");
    String shown = run("guide/tides.md#copy", edits);
    assertTrue(
        shown.startsWith("File copy.txt &lt;i&gt; changed Stopped unknown command `uname`"), shown);
  }

  @Test
  void runSeesNoFileOrVariableOfThisMachine(@TempDir Path directory) throws IOException {
    Path secret = Files.writeString(directory.resolve("secret.txt"), "swordfish\n");
    String read = run(SUM, Map.of("program", "source(file(\"" + secret + "\"), Lines)"));
    assertTrue(read.contains("No such file"), read);
    String variables = run(SUM, Map.of("program", "import io.env\nenv.vars()"));
    assertTrue(variables.contains("LANG") && !variables.contains("PATH"), variables);
  }

  @Tag("slow")
  @Test
  void endlessOrGreedyRunIsStoppedAndTheNextOneWorks() throws IOException {
    String twice =
        "fn twice(n: Int): Int = 1 given n == 0 otherwise twice(n - 1) + twice(n - 1)\ntwice(60)";
    Example sum = BOOK.examples().get(0);
    try (Playground hasty = new Playground(HqlMain.class, Duration.ofSeconds(1))) {
      String stopped = hasty.run(BOOK, sum, Map.of("program", twice)).get("program");
      assertTrue(stopped.contains("still running after 1 s"), stopped);
    }
    String flood =
        run(
            SUM,
            Map.of("program", "range(0, 1000000) | map(n => \"0123456789\") | sink(stdout, Json)"));
    assertTrue(flood.startsWith("Stopped"), flood);
    String greedy =
        run(
            SUM,
            Map.of(
                "program",
                "range(0, 1000000) | map(n => range(0, 1000) | map(m => m + n)) | size"));
    assertTrue(greedy.contains("memory"), greedy);
    assertEquals("Output 5", run(SUM, Map.of()));
  }
}
