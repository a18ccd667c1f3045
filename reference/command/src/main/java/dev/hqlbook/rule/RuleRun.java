package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.sink.SinkSettings;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs one rule, and reports each error as a line of JSON on standard error. See {@code
 * book/sink/rules.md}.
 */
public final class RuleRun {
  private final Io io;
  private final List<Sink> sinks = new ArrayList<>();
  private final boolean follows;
  private boolean failed;

  // The record in hand and its place, for the report if it fails.
  private Value record = Empty.NULL;
  private String source = "";
  private long documents;

  private RuleRun(Host host, boolean follows) {
    this.follows = follows;
    io = new Io(host, "", failure -> report(failure, ""));
  }

  /**
   * Runs the rule in {@code file} until its input ends, and closes its files however it ends.
   *
   * @param streams the file or directory of each stream that is not on standard input
   * @param follows whether that file is followed once it has been read
   * @return whether all went well
   */
  public static boolean run(Host host, String file, Map<String, String> streams, boolean follows) {
    RuleRun run = new RuleRun(host, follows);
    try {
      run.reporting(() -> run.run(SqlRule.of(run.read(file)), streams));
    } finally {
      run.reporting(run.io::end);
    }
    return !run.failed;
  }

  private void reporting(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      io.report(failure);
    } catch (OutOfMemoryError e) {
      record = Empty.NULL;
      io.report(beyondLimit("the rule ran out of memory"));
    } catch (StackOverflowError e) {
      io.report(beyondLimit("the query or a record nests too deeply"));
    }
  }

  private DataRecord read(String file) {
    ReadRequest reading = new ReadRequest(io, Formats.JSON);
    try (Cursor values = NamedFile.of(file).tap(reading).get()) {
      if (values.next() instanceof DataRecord rule && values.next() == null) {
        return rule;
      }
    }
    throw SqlRule.refusal(file + ": a rule is one JSON object");
  }

  private void run(SqlRule rule, Map<String, String> streams) {
    Query query = rule.query();
    List<Feeder> feeders = feeders(query, streams);
    for (SinkSettings settings : rule.sinks()) {
      Sink sink =
          settings.open(
              new WriteRequest(io, Formats.JSON, null, WriteRequest.Extent.STREAM),
              (row, why) -> skip(why));
      io.closeAtEnd(sink::finish);
      sinks.add(sink);
    }
    warnOfCaching(rule);
    for (Feeder feeder : feeders) {
      source = feeder.name();
      documents = 0;
      try (Cursor cursor = feeder.documents().get()) {
        for (Value document = cursor.next(); document != null; document = cursor.next()) {
          documents++;
          if (document instanceof ListValue batch) {
            batch.items().forEach(item -> take(query, item));
          } else {
            take(query, document);
          }
          Guard.poll();
        }
      }
    }
  }

  private void warnOfCaching(SqlRule rule) {
    Set<String> names = new LinkedHashSet<>();
    rule.sinks().forEach(settings -> names.addAll(settings.unhonoured()));
    if (!names.isEmpty()) {
      String ignored = String.join(", ", names);
      say("warning", "a file sink neither caches nor resends, and ignores " + ignored, "");
    }
  }

  private Failure beyondLimit(String what) {
    String place = documents == 0 ? "" : " after reading document " + documents + " of " + source;
    return new Failure(Kind.LIMIT_EXCEEDED, what + place);
  }

  private List<Feeder> feeders(Query query, Map<String, String> streams) {
    for (String name : streams.keySet()) {
      if (!name.equals(query.stream())) {
        throw SqlRule.refusal(
            "--stream names '" + name + "', but the rule reads '" + query.stream() + "'");
      }
    }
    String path = streams.get(query.stream());
    return path == null
        ? List.of(Feeder.ofStandardInput(io, query.keys()))
        : Feeder.ofPath(io, path, query.keys(), follows);
  }

  private void take(Query query, Value next) {
    record = next;
    DataRecord row;
    try {
      if (!(next instanceof DataRecord fields)) {
        throw new Failure(Kind.SHAPE_MISMATCH, "a record must be an object");
      }
      row = query.row(fields);
    } catch (Failure why) {
      skip(why);
      return;
    }
    for (int i = 0; row != null && i < sinks.size(); i++) {
      sinks.get(i).write(row);
    }
  }

  private void skip(Failure why) {
    String place = json(source + ": document " + documents);
    report(why, ", \"record\": " + JsonText.compact(record) + ", \"source\": " + place);
  }

  private void report(Failure failure, String details) {
    failed = true;
    say("error", failure.getMessage(), details);
  }

  private void say(String severity, String message, String details) {
    String line = "{" + json(severity) + ": " + json(message) + details + "}\n";
    try {
      io.host().stderr().write(line.getBytes(StandardCharsets.UTF_8));
    } catch (IOException nowhereToSayIt) {
      // The message is lost, but the exit status still reports the failure.
    }
  }

  private static String json(String text) {
    return JsonText.compact(new StringValue(text));
  }
}
