package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A web server's access log in the combined format, the same on every machine. A line has about 200
 * bytes, and there are about four in a second.
 */
final class AccessLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);

  private static final List<String> METHODS = List.of("GET", "GET", "GET", "POST", "HEAD");
  private static final List<String> AREAS = List.of("catalogue", "basket", "offers", "img/thumbs");
  private static final List<Integer> STATUSES =
      List.of(200, 200, 200, 200, 200, 200, 200, 206, 301, 304, 304, 403, 404, 500);
  private static final List<String> AGENTS =
      List.of(
          "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/126.0 Safari/537.36",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile",
          "curl/8.5.0");

  private final Random random = new Random(1);
  private OffsetDateTime time = OffsetDateTime.parse("2025-03-01T00:00:00+01:00");

  private AccessLog() {}

  static void write(Path file, int count) throws IOException {
    AccessLog log = new AccessLog();
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < count; i++) {
        out.write(log.next());
      }
    }
  }

  private String next() {
    time = time.plusNanos(1_000_000L * random.nextInt(500));
    return String.format(
        Locale.ROOT,
        "198.51.100.%d - %s [%s] \"%s %s?session=%08x HTTP/1.1\" %d %d \"https://shop.example%s\" \"%s\"\n",
        random.nextInt(256),
        random.nextInt(4) == 0 ? "user" + random.nextInt(10_000) : "-",
        TIME.format(time),
        one(METHODS),
        path(),
        random.nextInt(),
        one(STATUSES),
        random.nextInt(200_000),
        path(),
        one(AGENTS));
  }

  private String path() {
    return "/" + one(AREAS) + "/" + random.nextInt(100_000);
  }

  private <T> T one(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
