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
import dev.hqlbook.conformance.process.ExitCleanup;
import dev.hqlbook.conformance.process.ScratchDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A session of a command engine: a real directory, and real processes in it. */
final class CommandSession implements Session {
  private final EngineCommand command;
  private final Map<String, String> environment = new HashMap<>();
  private final Duration timeout;
  private final String name;
  private final ScratchDirectory scratch;
  private final Path directory;
  private @Nullable CommandProcess live;

  private CommandSession(
      EngineCommand command, Map<String, String> variables, Setup setup, ScratchDirectory scratch)
      throws IOException {
    this.command = command;
    this.timeout = setup.timeout();
    this.name = setup.command();
    this.scratch = scratch;
    this.directory = Files.createDirectory(scratch.path().resolve("example"));
    // Beside the example's directory, so that an engine's caches never show in `ls`.
    String home = Files.createDirectory(scratch.path().resolve("home")).toString();
    environment.putAll(Map.of("HOME", home, "TMPDIR", home));
    environment.putAll(variables);
    files().fill(setup.files());
  }

  static CommandSession open(EngineCommand command, Map<String, String> variables, Setup setup) {
    try {
      ScratchDirectory scratch = ScratchDirectory.create();
      try {
        return ExitCleanup.beforeExit(() -> new CommandSession(command, variables, setup, scratch));
      } catch (IOException e) {
        scratch.close();
        throw e;
      }
    } catch (IOException e) {
      ExitCleanup.holdIfExiting();
      throw new EngineFailure(Kind.CRASH, "cannot lay out a temporary directory: " + e);
    }
  }

  @Override
  public PathWorkspace files() {
    return new PathWorkspace(directory);
  }

  @Override
  public Map<String, String> directories() {
    return Map.of("PWD", directory.toString(), "HOME", scratch.path().resolve("home").toString());
  }

  @Override
  public Output run(Invocation invocation) {
    return launch(command, invocation).finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  @Override
  public Output runProgram(String program, Invocation invocation) {
    Map<String, String> variables = new HashMap<>(invocation.environment());
    String path = variables.getOrDefault("PATH", environment.getOrDefault("PATH", ""));
    variables.put("PATH", engineFolder() + File.pathSeparator + path);
    Invocation found =
        new Invocation(
            invocation.arguments(),
            variables,
            invocation.input(),
            invocation.lineLimit(),
            invocation.expectedStatus());
    return launch(new EngineCommand(List.of(program), directory), found)
        .finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  /**
   * A folder in which the book's command is the engine. The script takes the folder off PATH again,
   * since an engine may wrap the real program of that name.
   */
  private Path engineFolder() {
    Path folder = scratch.path().resolve("bin");
    if (Files.exists(folder) || name.isEmpty() || name.contains("/")) {
      return folder;
    }
    String words =
        command.anchored(environment).stream()
            .map(CommandSession::quoted)
            .collect(Collectors.joining(" "));
    String script =
        "#!/bin/sh\nPATH="
            + quoted(environment.getOrDefault("PATH", ""))
            + "\nexec "
            + words
            + " \"$@\"\n";
    try {
      Files.writeString(Files.createDirectory(folder).resolve(name), script)
          .toFile()
          .setExecutable(true);
    } catch (IOException e) {
      ExitCleanup.holdIfExiting();
      throw new EngineFailure(Kind.CRASH, "cannot put the engine on PATH: " + e);
    }
    return folder;
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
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
    ExitCleanup.holdIfExiting();
  }

  private CommandProcess launch(EngineCommand program, Invocation invocation) {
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
