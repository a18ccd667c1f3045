package dev.hqlbook.session;

import static dev.hqlbook.diagnostic.DiagnosticText.word;

import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Diagnostics as tools read them. */
final class DiagnosticJson {
  private DiagnosticJson() {}

  /** One line, without its line feed. */
  static String of(SourceDiagnostic diagnostic) {
    Span span = diagnostic.span();
    String disposition =
        !diagnostic.isError() ? "warning" : diagnostic.recovered() ? "recoverable" : "fatal";
    Map<String, Value> members = new HashMap<>();
    members.put("disposition", new StringValue(disposition));
    members.put("kind", new StringValue(diagnostic.kind().label()));
    members.put("message", new StringValue(diagnostic.message()));
    members.put("origin", new StringValue(span.source().origin()));
    members.put("phase", new StringValue(word(diagnostic.phase())));
    members.put("severity", new StringValue(word(diagnostic.severity())));
    members.put(
        "span",
        DataRecord.of(
            Map.of(
                "start", offset(span.source(), span.start()),
                "end", offset(span.source(), span.end()))));
    diagnostic
        .notes()
        .forEach(
            (note, text) -> {
              if (note == Note.NOTE) {
                members.put("labels", new ListValue(List.of(new StringValue(text))));
              } else {
                members.put(word(note), new StringValue(text));
              }
            });
    return JsonText.compact(DataRecord.of(members));
  }

  private static Value offset(Source source, int index) {
    String text = source.saved();
    int end = text.startsWith("\uFEFF") ? 1 : 0;
    for (int i = 0; i < index; i++) {
      end += text.startsWith("\r\n", end) ? 2 : 1;
    }
    return new IntValue(text.substring(0, end).getBytes(StandardCharsets.UTF_8).length);
  }
}
