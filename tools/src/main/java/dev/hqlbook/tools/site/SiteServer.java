package dev.hqlbook.tools.site;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Bytes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Serves the latest build of a site on the loopback address, and runs edited examples ({@code
 * book/harness/site.md}).
 */
public final class SiteServer implements AutoCloseable {
  private static final int LARGEST_REQUEST = 1 << 20;
  private static final String HTML = "text/html; charset=utf-8";
  private static final List<String> OWN_SCRIPTS = List.of("theme/reload.js", "theme/run.js");

  /** Matches a local host with any port, since a tunnel or a container may forward another port. */
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private record Build(String id, Book book, Site site, String whyNoRun) {}

  private record Reply(int status, String type, Bytes body) {
    static Reply text(int status, String text) {
      return new Reply(status, "text/plain; charset=utf-8", Bytes.of(text));
    }
  }

  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final Playground playground;
  private volatile @Nullable Build build;
  private volatile String problems = "";

  /** Listens on the loopback address. Port 0 is any that is free. */
  public SiteServer(int port, Playground playground) throws IOException {
    this.playground = playground;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** Where a browser finds the site. */
  public String address() {
    return "http://localhost:" + server.getAddress().getPort() + "/";
  }

  /**
   * Serves this site from now on; open pages reload.
   *
   * @param whyNoRun what examples say in place of their Run buttons; empty to have the buttons
   */
  public void show(Book book, Site site, String whyNoRun) {
    build = new Build(UUID.randomUUID().toString(), book, site, whyNoRun);
    problems = "";
  }

  /** Keeps the last site, and lays over it why there is no newer one. */
  public void showProblems(String text) {
    problems = text;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply =
          isLocal(exchange.getRequestHeaders())
              ? answer(exchange)
              : Reply.text(403, "only pages of this server may use it");
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type());
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("X-Frame-Options", "SAMEORIGIN");
      // A page of another site could otherwise load the search index as a script.
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      if (exchange.getRequestMethod().equals("HEAD") || reply.body().isEmpty()) {
        exchange.sendResponseHeaders(reply.status(), -1);
      } else {
        exchange.sendResponseHeaders(reply.status(), reply.body().size());
        exchange.getResponseBody().write(reply.body().toArray());
      }
    }
  }

  /**
   * Whether Host and Origin are local, which guards against DNS rebinding and other sites' pages.
   */
  private static boolean isLocal(Headers headers) {
    String host = headers.getFirst("Host");
    String origin = headers.getFirst("Origin");
    return host != null
        && LOCAL_HOST.matcher(host).matches()
        && (origin == null || origin.equals("http://" + host));
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    Build current = build;
    String path = Objects.requireNonNullElse(exchange.getRequestURI().getPath(), "/");
    boolean running = path.equals("/-/run");
    if (!(running ? List.of("POST") : List.of("GET", "HEAD"))
        .contains(exchange.getRequestMethod())) {
      return Reply.text(405, "this address does not take that method");
    }
    if (path.equals("/-/status")) {
      return json(Map.of("build", current == null ? "" : current.id(), "problems", problems));
    }
    String name = path.substring(1) + (path.endsWith("/") ? "index.html" : "");
    if (OWN_SCRIPTS.contains(name)) {
      return new Reply(200, typeOf(name), Bytes.of(Theme.read(name)));
    }
    if (current == null) {
      String page = "<!DOCTYPE html><title>Not built yet</title>" + reloader("") + "<body>";
      return new Reply(503, HTML, Bytes.of(page));
    }
    if (current.site().made().containsKey(name + "/index.html")
        || current.site().copied().containsKey(name + "/index.html")) {
      return redirectToFolder(exchange);
    }
    return running ? run(current, exchange) : file(current, name);
  }

  /** Adds the slash to a folder's address, which the relative links of its index need. */
  private static Reply redirectToFolder(HttpExchange exchange) {
    URI asked = exchange.getRequestURI();
    String query = asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery();
    exchange.getResponseHeaders().set("Location", asked.getRawPath() + "/" + query);
    return Reply.text(302, "");
  }

  private static Reply file(Build current, String name) throws IOException {
    String text = current.site().made().get(name);
    Path asset = current.site().copied().get(name);
    if (text != null) {
      String served = name.endsWith(".html") ? withScripts(text, current) : text;
      return new Reply(200, typeOf(name), Bytes.of(served));
    }
    if (asset != null && Files.isReadable(asset)) {
      return new Reply(200, typeOf(name), Bytes.of(Files.readAllBytes(asset)));
    }
    return new Reply(404, HTML, Bytes.of(current.site().made().getOrDefault("404.html", "")));
  }

  private static String withScripts(String page, Build current) {
    Html scripts = new Html();
    if (page.contains("<figure class=\"card example\"")) {
      scripts.element(
          "script", "", "src", "/theme/run.js", "data-why-not", current.whyNoRun(), "defer", "");
    }
    String end = scripts + reloader(current.id()) + "</head>";
    return page.replaceFirst("</head>", Matcher.quoteReplacement(end));
  }

  private static String reloader(String buildId) {
    return "<script src=\"/theme/reload.js\" data-build=\"" + buildId + "\" defer></script>\n";
  }

  private static String typeOf(String name) {
    String type =
        switch (name.substring(name.lastIndexOf('.') + 1)) {
          case "js" -> "text/javascript";
          case "css" -> "text/css";
          default ->
              Objects.requireNonNullElse(
                  URLConnection.guessContentTypeFromName(name), "application/octet-stream");
        };
    return type.startsWith("text/") ? type + "; charset=utf-8" : type;
  }

  private Reply run(Build current, HttpExchange exchange) throws IOException {
    if (!current.whyNoRun().isEmpty()) {
      return Reply.text(403, "this book's examples cannot be run from a page");
    }
    byte[] body = exchange.getRequestBody().readNBytes(LARGEST_REQUEST + 1);
    if (body.length > LARGEST_REQUEST) {
      return Reply.text(413, "an example may be at most 1 MiB");
    }
    JsonNode request;
    try {
      request = json.readTree(body);
    } catch (JacksonException e) {
      return Reply.text(400, "the request is not JSON");
    }
    Map<String, String> edits = new HashMap<>();
    request
        .path("edits")
        .properties()
        .forEach(edit -> edits.put(edit.getKey(), edit.getValue().asText()));
    for (Example example : current.book().examples()) {
      if (example.id().equals(request.path("id").asText())) {
        return json(playground.run(current.book(), example, edits));
      }
    }
    return Reply.text(404, "the book no longer has this example");
  }

  private Reply json(Map<String, String> value) throws IOException {
    return new Reply(200, "application/json", Bytes.of(json.writeValueAsBytes(value)));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
