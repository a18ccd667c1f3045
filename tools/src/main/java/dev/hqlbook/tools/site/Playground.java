package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs examples as a reader has edited them, one at a time, on the reference interpreter in a child
 * process. Its files are in memory, and its heap is small.
 */
public final class Playground implements AutoCloseable {
  private static final int MOST_BYTES_SHOWN = 64 << 10;
  private static final Set<String> FEATURES =
      Set.of(Features.LIVE, Features.IDLE, Features.CLOCK, Features.FAULTS, Features.SANDBOX);

  private final Engine engine;
  private final Duration timeout;

  /**
   * The child starts with the first run, and again after one that broke it.
   *
   * @param hqlMain the class that serves the port when given {@code --jsonl}
   * @param timeout for each command
   */
  public Playground(Class<?> hqlMain, Duration timeout) {
    List<String> words =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-Xlog:disable",
            "-cp",
            System.getProperty("java.class.path"),
            hqlMain.getName(),
            "--jsonl");
    this.engine = new PortEngine("", new EngineCommand(words, Path.of("")), Map.of());
    this.timeout = timeout;
  }

  /**
   * Runs an example.
   *
   * @param edits new text, by the name of the part
   * @return the panes of what each step printed, by the name of the part that they follow
   */
  synchronized Map<String, String> run(Book book, Example example, Map<String, String> edits) {
    Map<String, String> results = new LinkedHashMap<>();
    EditedExample changes = new EditedExample(book, example, edits);
    String part = "";
    try (Session session = engine.open(new Setup(changes.files(), FEATURES, timeout))) {
      TranscriptShell shell = new TranscriptShell(session);
      for (int i = 0; i < example.steps().size(); i++) {
        Step step = example.steps().get(i);
        part = step.command() == null ? EditedExample.PROGRAM : EditedExample.command(i);
        ShellPipeline pipeline = changes.pipeline(i);
        Output output = shell.run(pipeline, Output.NONE);
        results.put(
            part,
            panes(
                new Step(step.line(), step.command(), step.program(), pipeline, step.expected()),
                output));
      }
    } catch (EngineFailure | CommandError e) {
      Html html = new Html();
      Panes.pane(html, "error", "Stopped", "", Bytes.of(e.getMessage() + "\n"));
      results.put(part, html.toString());
    }
    return results;
  }

  private static String panes(Step step, Output output) {
    Html html = new Html();
    if (step.command() == null && output.equals(Output.NONE)) {
      Panes.pane(html, "output", "Output", "", Bytes.EMPTY);
    }
    Panes.result(
        html, step, new Output(start(output.stdout()), start(output.stderr()), output.status()));
    return html.toString();
  }

  private static Bytes start(Bytes stream) {
    if (stream.size() <= MOST_BYTES_SHOWN) {
      return stream;
    }
    String rest = "\n… and " + (stream.size() - MOST_BYTES_SHOWN) + " more bytes\n";
    return Bytes.of(stream.slice(0, MOST_BYTES_SHOWN).text() + rest);
  }

  @Override
  public void close() {
    engine.close();
  }
}
