package dev.hqlbook.conformance.transcript;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.transcript.ShellCommand.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Executes the command lines of one example on a session ({@code book/harness/transcripts.md}). */
public final class TranscriptShell {
  /** The variables that every command starts with. */
  public static final Map<String, String> ENVIRONMENT = Map.of("LANG", "C.UTF-8", "TZ", "UTC");

  /** The one path that is no file of the example: reading gives nothing, and writing discards. */
  static final String NOWHERE = "/dev/null";

  private final Session session;
  private final boolean merged;
  private boolean live;
  private int expectedStatus;

  /** A shell on a session that the caller closes. */
  public TranscriptShell(Session session) {
    this(session, false);
  }

  /** The same; with {@code merged}, it gives standard error as part of standard output. */
  public TranscriptShell(Session session, boolean merged) {
    this.session = session;
    this.merged = merged;
  }

  /**
   * Runs one line, and gives what it printed and then what the live program printed meanwhile.
   *
   * @param expected tells an engine that cannot detect idleness how long to wait
   * @throws EngineFailure if the engine broke
   */
  public Output run(ShellPipeline line, Output expected) {
    Output output = runApart(line, expected);
    // What is left on standard error came from a pipeline's earlier stages, and so first.
    return merged ? joined(output.stderr(), output.stdout(), output.status()) : output;
  }

  private static Output joined(Bytes first, Bytes second, int status) {
    return new Output(first.concat(second), Bytes.EMPTY, status);
  }

  private Output runApart(ShellPipeline line, Output expected) {
    expectedStatus = expected.status();
    ShellCommand first = line.commands().get(0);
    Output output = Output.NONE;
    boolean untilExit = false;
    if (line.background()) {
      if (live) {
        return refusal(first, "a program is running already; `close` or `kill` it first");
      }
      session.start(invocation(first, Bytes.EMPTY, Invocation.ALL_LINES, merged));
      live = true;
    } else if (first.kind() == Kind.CONTROL) {
      ControlCommand control = ControlCommand.named(first.name());
      if (control.needsProgram() && !live) {
        return refusal(first, "no program is running");
      }
      control.apply(session, first.arguments());
      untilExit = control.endsProgram();
    } else {
      output = pipe(line);
    }
    if (!live) {
      return output;
    }
    Progress progress = session.settle(remainder(expected, output), untilExit);
    live = !progress.exited();
    return output.then(progress.output());
  }

  /** Runs a pipeline's stages in turn, each on the whole output of the one before. */
  private Output pipe(ShellPipeline line) {
    List<ShellCommand> commands = line.commands();
    Output all = Output.of(line.input());
    for (int i = 0; i < commands.size(); i++) {
      int lines = i + 1 < commands.size() ? linesRead(commands.get(i + 1)) : Invocation.ALL_LINES;
      boolean shown = merged && i + 1 == commands.size();
      Output stage = redirected(commands.get(i), all.stdout(), lines, shown);
      all = bounded(new Output(Bytes.EMPTY, all.stderr(), all.status()).then(stage));
    }
    return all;
  }

  private Output redirected(ShellCommand command, Bytes piped, int lines, boolean merge) {
    String from = command.from();
    String to = command.to();
    Bytes input = piped;
    if (from != null) {
      try {
        input = from.equals(NOWHERE) ? Bytes.EMPTY : session.files().read(from);
      } catch (IOException e) {
        return Utilities.failure(from, e);
      }
    }
    if (to == null) {
      Output output = execute(command, input, lines, merge);
      return merge ? joined(output.stdout(), output.stderr(), output.status()) : output;
    }
    try {
      // As in any shell, the file is there, and empty, before the command starts.
      write(to, Bytes.EMPTY, command.append());
      Output output = execute(command, input, Invocation.ALL_LINES, false);
      write(to, output.stdout(), true);
      return new Output(Bytes.EMPTY, output.stderr(), output.status());
    } catch (IOException e) {
      return Utilities.failure(to, e);
    }
  }

  private void write(String path, Bytes content, boolean append) throws IOException {
    if (!path.equals(NOWHERE)) {
      session.files().write(path, content, append);
    }
  }

  private Output execute(ShellCommand command, Bytes input, int lines, boolean merge) {
    return switch (command.kind()) {
      case ENGINE -> session.run(invocation(command, input, lines, merge));
      case PROGRAM -> session.runProgram(command.name(), invocation(command, input, lines, merge));
      case SHELL ->
          session.runInShell(
              command.arguments().get(0),
              new Invocation(
                  ShellWords.split(command.name()),
                  ENVIRONMENT,
                  input,
                  lines,
                  expectedStatus,
                  merge));
      case UTILITY ->
          Utilities.prepare(command.name(), command.arguments()).body().run(session::files, input);
      case CONTROL -> throw new IllegalArgumentException("the parser lets no control be piped");
    };
  }

  private static int linesRead(ShellCommand reader) {
    return reader.kind() == Kind.UTILITY
        ? Utilities.prepare(reader.name(), reader.arguments()).linesRead()
        : Invocation.ALL_LINES;
  }

  private Invocation invocation(ShellCommand command, Bytes input, int lines, boolean merge) {
    Map<String, String> environment = ENVIRONMENT;
    if (!command.environment().isEmpty()) {
      environment = new HashMap<>(ENVIRONMENT);
      environment.putAll(command.environment());
    }
    return new Invocation(command.arguments(), environment, input, lines, expectedStatus, merge);
  }

  /** What is left for the live program to print once the command has printed its part. */
  private static Output remainder(Output expected, Output printed) {
    return new Output(
        after(expected.stdout(), printed.stdout()),
        after(expected.stderr(), printed.stderr()),
        expected.status() == printed.status() ? 0 : expected.status());
  }

  private static Bytes after(Bytes expected, Bytes printed) {
    return expected.slice(Math.min(printed.size(), expected.size()), expected.size());
  }

  private static Output refusal(ShellCommand command, String reason) {
    return new Output(Bytes.EMPTY, Bytes.of(command.name() + ": " + reason + "\n"), 1);
  }

  /** Applies the engines' output limit to one of the harness's own commands. */
  static Output bounded(Output output) {
    if (Math.max(output.stdout().size(), output.stderr().size()) > Session.OUTPUT_LIMIT) {
      throw new EngineFailure(
          EngineFailure.Kind.FLOOD,
          "the output grew past " + (Session.OUTPUT_LIMIT >> 20) + " MiB");
    }
    return output;
  }
}
