package dev.hqlbook.tools.bench;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A shop's event log, the same on every machine. A JSON line has about 300 bytes, with a nested
 * map, a list and now and then text that needs escapes. A quarter of the events are purchases.
 */
final class Events {
  private static final List<String> KINDS = words("purchase view click login");
  private static final List<String> COUNTRIES = words("AR AU CH CN EG FI IT KE MX NL NZ TR");
  private static final List<String> PEOPLE =
      words(
          "amara boris chen dilys emeka farah goran hana imran jorge kirsten leila søren inès çağla 유진");
  private static final List<String> AREAS = words("catalogue basket offers orders returns faq");
  private static final List<String> SYSTEMS = words("android freebsd ios linux macos windows");
  private static final List<String> BROWSERS = words("brave chrome firefox opera safari");
  private static final List<String> TAGS =
      words("app bulk coupon gift guest member mobile repeat trial");
  private static final List<String> PLAIN =
      words(
          "address basket because before card checked courier declined delivery discount found"
              + " invoice later parcel price reserved sent stock the voucher");
  private static final List<String> AWKWARD =
      List.of(
          "\"express\"",
          "D:\\shop\\in",
          "two\nlines",
          "a\tb",
          "red, large",
          "crème",
          "Ελλάδα",
          "配送",
          "📦");

  private final Random random = new Random(1);
  private Instant time = Instant.parse("2025-03-01T00:00:00.001Z");

  private record Event(
      int id,
      String ts,
      String kind,
      String user,
      String country,
      double amount,
      int latency,
      boolean ok,
      String path,
      String os,
      String browser,
      int version,
      List<String> tags,
      String message) {}

  private Events() {}

  static void writeJsonLines(Path file, int count) throws IOException {
    Events events = new Events();
    try (JsonGenerator json =
        new JsonFactoryBuilder()
            .rootValueSeparator("")
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build()
            .createGenerator(Files.newOutputStream(file))) {
      for (int id = 1; id <= count; id++) {
        write(events.next(id), json);
      }
    }
  }

  /** The same events, with the map spread into columns and the list joined. */
  static void writeRegions(Path path) throws IOException {
    StringBuilder table = new StringBuilder("country,region\n");
    for (int i = 0; i < COUNTRIES.size(); i++) {
      table.append(COUNTRIES.get(i)).append(",zone-").append(i % 5).append('\n');
    }
    Files.writeString(path, table);
  }

  static void writeCsv(Path file, int count) throws IOException {
    Events events = new Events();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
      csv.writeRecord(
          words(
              "id ts event user country amount latency_ms ok path os browser version tags message"));
      for (int id = 1; id <= count; id++) {
        Event e = events.next(id);
        Stream<Object> cells =
            Stream.of(
                e.id,
                e.ts,
                e.kind,
                e.user,
                e.country,
                e.amount,
                e.latency,
                e.ok,
                e.path,
                e.os,
                e.browser,
                e.version,
                String.join("|", e.tags),
                e.message);
        csv.writeRecord(cells.map(Object::toString).toList());
      }
    }
  }

  private static void write(Event event, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("id", event.id);
    json.writeStringField("ts", event.ts);
    json.writeStringField("event", event.kind);
    json.writeStringField("user", event.user);
    json.writeStringField("country", event.country);
    json.writeNumberField("amount", event.amount);
    json.writeNumberField("latency_ms", event.latency);
    json.writeBooleanField("ok", event.ok);
    json.writeStringField("path", event.path);
    json.writeObjectFieldStart("device");
    json.writeStringField("os", event.os);
    json.writeStringField("browser", event.browser);
    json.writeNumberField("version", event.version);
    json.writeEndObject();
    json.writeFieldName("tags");
    json.writeArray(event.tags.toArray(String[]::new), 0, event.tags.size());
    json.writeStringField("message", event.message);
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private Event next(int id) {
    // An even step keeps the milliseconds odd, so that Instant always prints them.
    time = time.plusMillis(2L * random.nextInt(900));
    List<String> message = some(PLAIN, random.nextInt(3, 11));
    if (random.nextInt(5) == 0) {
      message.set(random.nextInt(message.size()), one(AWKWARD));
    }
    return new Event(
        id,
        time.toString(),
        one(KINDS),
        one(PEOPLE) + "_" + random.nextInt(10_000),
        one(COUNTRIES),
        random.nextInt(50_000) / 100.0,
        random.nextInt(1 + random.nextInt(3_000)),
        random.nextInt(20) > 0,
        "/" + one(AREAS) + "/" + random.nextInt(100_000),
        one(SYSTEMS),
        one(BROWSERS),
        random.nextInt(90, 130),
        some(TAGS, random.nextInt(5)),
        String.join(" ", message));
  }

  private String one(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private List<String> some(List<String> choices, int count) {
    List<String> chosen = new ArrayList<>();
    while (chosen.size() < count) {
      chosen.add(one(choices));
    }
    return chosen;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
