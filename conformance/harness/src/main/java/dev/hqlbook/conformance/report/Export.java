package dev.hqlbook.conformance.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.InputFile;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.conformance.dialect.StreamPattern;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.io.IOException;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Exports a book's examples as JSON, for a runner that reads neither Markdown nor shell ({@code
 * book/harness/reports.md}).
 */
public final class Export {
  private final JsonGenerator json;

  private Export(JsonGenerator json) {
    this.json = json;
  }

  /** The content of the file. */
  public static String write(Book book, List<Example> examples) {
    return IndentedJson.object(json -> new Export(json).book(book, examples));
  }

  private void book(Book book, List<Example> examples) throws IOException {
    json.writeStringField("format", "hql-book-examples");
    json.writeNumberField("version", 1);
    json.writeStringField("book", book.title());
    json.writeNumberField("clock", Session.START_TIME);
    variables(TranscriptShell.ENVIRONMENT);
    dialect(book.config().dialect());
    json.writeObjectFieldStart("files");
    for (Map.Entry<String, Bytes> file : book.sharedFiles().entrySet()) {
      bytes(file.getKey(), file.getValue());
    }
    json.writeEndObject();
    json.writeArrayFieldStart("examples");
    for (Example example : examples) {
      example(example);
    }
    json.writeEndArray();
  }

  /** The settings that a runner must follow, each only where it is not the default. */
  private void dialect(Dialect dialect) throws IOException {
    optional("output", dialect.merged() ? "merged" : null);
    optional("session", dialect.chapterSession() ? "chapter" : null);
    if (!dialect.fixtures().modes().isEmpty()) {
      json.writeObjectFieldStart("modes");
      for (Map.Entry<String, Set<PosixFilePermission>> mode :
          dialect.fixtures().modes().entrySet()) {
        json.writeStringField(mode.getKey(), PosixFilePermissions.toString(mode.getValue()));
      }
      json.writeEndObject();
    }
  }

  private void example(Example example) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", example.id());
    json.writeStringField("chapter", example.chapter());
    json.writeNumberField("line", example.origins().chapterLine(example.line()));
    IndentedJson.strings(json, "needs", new TreeSet<>(example.needs()));
    optional("skip", example.skip());
    json.writeObjectFieldStart("files");
    for (InputFile input : example.inputs()) {
      bytes(input.path(), input.content());
    }
    json.writeEndObject();
    if (!example.setup().isEmpty()) {
      json.writeArrayFieldStart("setup");
      for (Step step : example.setup()) {
        step(step, example);
      }
      json.writeEndArray();
    }
    json.writeArrayFieldStart("steps");
    for (Step step : example.steps()) {
      step(step, example);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void step(Step step, Example example) throws IOException {
    json.writeStartObject();
    json.writeNumberField("line", example.origins().chapterLine(step.line()));
    json.writeArrayFieldStart("pipeline");
    for (ShellCommand command : step.pipeline().commands()) {
      json.writeStartObject();
      json.writeStringField("kind", command.kind().name().toLowerCase(Locale.ROOT));
      json.writeStringField("name", command.name());
      IndentedJson.strings(json, "arguments", command.arguments());
      variables(command.environment());
      optional("from", command.from());
      optional(command.append() ? "append_to" : "to", command.to());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeBooleanField("background", step.pipeline().background());
    bytes("stdin", step.pipeline().input());
    Output expected = step.expected().output();
    bytes("stdout", expected.stdout());
    bytes("stderr", expected.stderr());
    wildcards("stdout_wildcards", step.expected().stated().stdout());
    wildcards("stderr_wildcards", step.expected().stated().stderr());
    json.writeNumberField("status", expected.status());
    json.writeEndObject();
  }

  private void wildcards(String name, StreamPattern stream) throws IOException {
    if (!stream.wildcards().isEmpty()) {
      json.writeArrayFieldStart(name);
      for (int line : new TreeSet<>(stream.wildcards().keySet())) {
        json.writeNumber(line + 1);
      }
      json.writeEndArray();
    }
  }

  private void variables(Map<String, String> environment) throws IOException {
    json.writeObjectFieldStart("environment");
    for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
      json.writeStringField(variable.getKey(), variable.getValue());
    }
    json.writeEndObject();
  }

  private void optional(String name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value);
    }
  }

  /** A string if the bytes are UTF-8, and else an object with their {@code base64}. */
  private void bytes(String name, Bytes content) throws IOException {
    if (Bytes.of(content.text()).equals(content)) {
      json.writeStringField(name, content.text());
    } else {
      json.writeObjectFieldStart(name);
      json.writeBinaryField("base64", content.toArray());
      json.writeEndObject();
    }
  }
}
