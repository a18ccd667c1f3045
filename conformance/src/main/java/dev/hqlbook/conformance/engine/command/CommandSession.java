package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.PathWorkspace;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.process.Leftovers;
import dev.hqlbook.conformance.process.ScratchDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session of a command engine: a real directory, and real processes in it. */
final class CommandSession implements Session {
  private final CommandLine command;
  private final Map<String, String> environment = new HashMap<>();
  private final Duration timeout;
  private final ScratchDirectory scratch;
  private final Path directory;
  private @Nullable CommandProcess live;

  private CommandSession(
      CommandLine command, Map<String, String> variables, Setup setup, ScratchDirectory scratch)
      throws IOException {
    this.command = command;
    this.timeout = setup.timeout();
    this.scratch = scratch;
    this.directory = Files.createDirectory(scratch.path().resolve("example"));
    // Beside the example's directory, so that an engine's caches never show in `ls`.
    String home = Files.createDirectory(scratch.path().resolve("home")).toString();
    environment.putAll(Map.of("HOME", home, "TMPDIR", home));
    environment.putAll(variables);
    files().fill(setup.files());
  }

  static CommandSession open(CommandLine command, Map<String, String> variables, Setup setup) {
    try {
      ScratchDirectory scratch = ScratchDirectory.create();
      try {
        return new CommandSession(command, variables, setup, scratch);
      } catch (IOException e) {
        scratch.close();
        throw e;
      }
    } catch (IOException e) {
      Leftovers.holdIfExiting();
      throw new EngineFailure(Kind.CRASH, "cannot lay out a temporary directory: " + e);
    }
  }

  @Override
  public PathWorkspace files() {
    return new PathWorkspace(directory);
  }

  @Override
  public Output run(Invocation invocation) {
    return launch(command, invocation).finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  @Override
  public Output runProgram(String name, Invocation invocation) {
    CommandLine program = new CommandLine(List.of(name), directory);
    return launch(program, invocation).finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  @Override
  public void start(Invocation invocation) {
    if (live != null) {
      throw new EngineFailure(Kind.PROTOCOL, "a live program is running already");
    }
    live = launch(command, invocation);
  }

  @Override
  public void send(Bytes input) {
    live().send(input);
  }

  @Override
  public void closeInput() {
    live().closeInput();
  }

  @Override
  public void kill() {
    live().terminate();
  }

  @Override
  public Progress settle(Output expected, boolean untilExit) {
    Progress progress = live().settle(expected, untilExit, Deadline.after(timeout));
    if (progress.exited()) {
      live = null;
    }
    return progress;
  }

  @Override
  public void close() {
    if (live != null) {
      live.close();
    }
    scratch.close();
    Leftovers.holdIfExiting();
  }

  private CommandProcess launch(CommandLine program, Invocation invocation) {
    List<String> words = new ArrayList<>(program.anchored(environment));
    words.addAll(invocation.arguments());
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().putAll(invocation.environment());
    CommandProcess process = new CommandProcess(builder, invocation.lineLimit());
    process.send(invocation.input());
    return process;
  }

  private CommandProcess live() {
    if (live == null) {
      throw new EngineFailure(Kind.PROTOCOL, "no live program is running");
    }
    return live;
  }
}
