package dev.hqlbook.conformance.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads and writes a {@link Report} as JSON ({@code book/harness/reports.md}). The counts come
 * last, so truncation is detected.
 */
public final class JsonReport {
  private static final String FORMAT = "hql-book-report";
  private static final int VERSION = 2;

  private JsonReport() {}

  /** The content of the file. */
  public static String write(Report report) {
    return IndentedJson.object(
        json -> {
          json.writeStringField("format", FORMAT);
          json.writeNumberField("version", VERSION);
          json.writeStringField("book", report.book());
          json.writeObjectFieldStart("engine");
          json.writeStringField("name", report.engine().name());
          json.writeStringField("version", report.engine().version());
          IndentedJson.strings(json, "features", report.engine().features());
          json.writeEndObject();
          json.writeStringField(
              "diagnostics", report.allowances().location() ? "location" : "verbatim");
          IndentedJson.strings(json, "rewrites", report.allowances().rewrites());
          IndentedJson.strings(json, "ignored_files", report.allowances().ignoredFiles());
          if (!report.levels().isEmpty()) {
            IndentedJson.strings(json, "levels", report.levels());
          }
          json.writeStringField("shard", report.shard().label());
          if (report.shard().count() > 1) {
            json.writeStringField("dealt_from", report.shard().dealtFrom());
          }
          json.writeArrayFieldStart("results");
          for (Result result : report.results()) {
            write(json, result);
          }
          json.writeEndArray();

          json.writeObjectFieldStart("summary");
          counts(json, report.tally());
          for (boolean invalid : List.of(false, true)) {
            json.writeObjectFieldStart(invalid ? "invalid" : "valid");
            counts(json, Tally.of(report.results(), invalid));
            json.writeEndObject();
          }
          levels(json, report.byLevel());
          causes(json, Cause.of(report.results()));
          json.writeBooleanField("complete", report.complete());
          json.writeEndObject();
        });
  }

  private static void levels(JsonGenerator json, Map<String, Tally> levels) throws IOException {
    if (!levels.isEmpty()) {
      json.writeObjectFieldStart("levels");
      for (Map.Entry<String, Tally> level : levels.entrySet()) {
        json.writeObjectFieldStart(level.getKey());
        counts(json, level.getValue());
        json.writeEndObject();
      }
      json.writeEndObject();
    }
  }

  private static void causes(JsonGenerator json, List<Cause> causes) throws IOException {
    json.writeArrayFieldStart("causes");
    for (Cause cause : causes) {
      json.writeStartObject();
      json.writeStringField("cause", cause.text());
      json.writeNumberField("failed", cause.failures().size());
      IndentedJson.strings(json, "ids", cause.failures().stream().map(Result::id).toList());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void counts(JsonGenerator json, Tally tally) throws IOException {
    json.writeNumberField("passed", tally.passed());
    json.writeNumberField("failed", tally.failed());
    json.writeNumberField("skipped", tally.skipped());
  }

  private static void write(JsonGenerator json, Result result) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", result.id());
    json.writeStringField("fingerprint", result.fingerprint());
    json.writeBooleanField("invalid", result.invalid());
    if (!result.level().isEmpty()) {
      json.writeStringField("level", result.level());
    }
    json.writeStringField("file", result.file());
    json.writeNumberField("line", result.line());
    json.writeStringField("verdict", result.verdict().kind().label());
    json.writeNumberField("micros", result.micros());
    if (result.verdict() instanceof Verdict.Skipped skipped) {
      json.writeStringField("reason", skipped.reason());
    } else if (result.verdict() instanceof Verdict.Broke broke) {
      json.writeStringField("reason", broke.reason());
      json.writeNumberField("step_line", broke.line());
    } else if (result.verdict() instanceof Verdict.Differed differed) {
      json.writeArrayFieldStart("mismatches");
      for (Mismatch mismatch : differed.mismatches()) {
        json.writeStartObject();
        json.writeStringField("part", mismatch.part().label());
        if (mismatch.file() != null) {
          json.writeStringField("file", mismatch.file());
        }
        json.writeNumberField("line", mismatch.line());
        json.writeStringField("summary", mismatch.summary());
        json.writeStringField("diff", mismatch.diff());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  /**
   * Reads one file. {@link Report#read} also merges shards.
   *
   * @throws BookException if it is cut off or no report
   */
  public static Report read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return report(
          new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(in));
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new BookException(file, line, "the report is cut off, or is not JSON");
    } catch (IOException e) {
      throw BookException.of(file, e);
    } catch (BookException e) {
      throw new BookException(file + ": " + e.getMessage());
    }
  }

  private static Report report(JsonNode top) {
    require(!top.isMissingNode(), "the report is cut off: the file is empty");
    require(
        top.path("format").asText().equals(FORMAT), "this is no report of `--report json=FILE`");
    int version = number(top, "version");
    require(
        version == 1 || version == VERSION, "this report is of a later version; upgrade hql-book");
    JsonNode engine = field(top, "engine", JsonNodeType.OBJECT);
    Set<String> features = Set.copyOf(list(engine, "features", JsonNode::asText));
    Report report =
        new Report(
            text(top, "book"),
            new EngineInfo(text(engine, "name"), text(engine, "version"), features),
            new Allowances(
                text(top, "diagnostics").equals("location"),
                list(top, "rewrites", JsonNode::asText),
                version == 1 ? List.of() : list(top, "ignored_files", JsonNode::asText)),
            top.has("levels") ? list(top, "levels", JsonNode::asText) : List.of(),
            Shard.parse(text(top, "shard")).of(top.path("dealt_from").asText()),
            true,
            list(top, "results", node -> result(node, version)));
    JsonNode summary = top.path("summary");
    require(summary.path("complete").asBoolean(), "the report is cut off: its run did not finish");
    Tally stated =
        new Tally(number(summary, "passed"), number(summary, "failed"), number(summary, "skipped"));
    require(stated.equals(report.tally()), "the report is cut off: its results and counts differ");
    return report;
  }

  private static Result result(JsonNode node, int version) {
    Verdict.Kind kind = constant(Verdict.Kind.class, node, "verdict");
    Verdict verdict =
        switch (kind) {
          case PASSED -> new Verdict.Passed();
          case SKIPPED -> new Verdict.Skipped(text(node, "reason"));
          case MISMATCH -> {
            List<Mismatch> mismatches = list(node, "mismatches", JsonReport::mismatch);
            require(!mismatches.isEmpty(), "`mismatches` is empty");
            yield new Verdict.Differed(mismatches);
          }
          case CRASH, TIMEOUT, FLOOD, PROTOCOL ->
              new Verdict.Broke(kind, number(node, "step_line"), text(node, "reason"));
        };
    long micros = node.path("micros").asLong();
    String fingerprint = version == 1 ? "" : text(node, "fingerprint");
    boolean invalid = version > 1 && field(node, "invalid", JsonNodeType.BOOLEAN).asBoolean();
    return new Result(
        text(node, "id"),
        fingerprint,
        invalid,
        node.path("level").asText(),
        text(node, "file"),
        number(node, "line"),
        verdict,
        micros);
  }

  private static Mismatch mismatch(JsonNode node) {
    Mismatch.Part part = constant(Mismatch.Part.class, node, "part");
    String file = node.has("file") ? text(node, "file") : null;
    return new Mismatch(
        part, file, number(node, "line"), text(node, "summary"), text(node, "diff"));
  }

  private static <E extends Enum<E>> E constant(Class<E> type, JsonNode node, String name) {
    try {
      return Enum.valueOf(type, text(node, name).toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new BookException("`" + name + "` cannot be " + node.get(name));
    }
  }

  private static <T> List<T> list(JsonNode node, String name, Function<JsonNode, T> element) {
    List<T> elements = new ArrayList<>();
    field(node, name, JsonNodeType.ARRAY).forEach(each -> elements.add(element.apply(each)));
    return elements;
  }

  private static String text(JsonNode node, String name) {
    return field(node, name, JsonNodeType.STRING).asText();
  }

  private static int number(JsonNode node, String name) {
    return field(node, name, JsonNodeType.NUMBER).asInt();
  }

  private static JsonNode field(JsonNode node, String name, JsonNodeType type) {
    JsonNode field = node.path(name);
    if (field.getNodeType() != type) {
      throw new BookException(
          "`" + name + "` is missing, or no " + type.name().toLowerCase(Locale.ROOT));
    }
    return field;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new BookException(otherwise);
    }
  }
}
