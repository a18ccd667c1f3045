package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.LiveSession;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.PathWorkspace;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.process.ExitCleanup;
import dev.hqlbook.conformance.process.ScratchDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A session of a command engine: a real directory, and real processes in it. */
final class CommandSession extends LiveSession<CommandProcess> {
  private final EngineCommand command;
  private final Map<String, String> environment = new HashMap<>();
  private final Duration timeout;
  private final String name;
  private final Map<String, String> shellVariables;
  private final ScratchDirectory scratch;
  private final Path directory;
  private final EngineShim shim;
  private @Nullable ShellProcess shell;

  private CommandSession(
      EngineCommand command, Map<String, String> variables, Setup setup, ScratchDirectory scratch)
      throws IOException {
    this.command = command;
    this.timeout = setup.timeout();
    this.name = setup.command();
    this.shellVariables = setup.variables();
    this.scratch = scratch;
    this.directory = Files.createDirectory(scratch.path().resolve("example"));
    // Beside the example's directory, so that an engine's caches never show in `ls`.
    String home = Files.createDirectory(scratch.path().resolve("home")).toString();
    environment.putAll(Map.of("HOME", home, "TMPDIR", home));
    environment.putAll(variables);
    this.shim = new EngineShim(command, environment, setup, scratch.path());
    files().fill(setup.files());
    // Innermost first, since a directory's mode may shut out what is in it.
    for (Map.Entry<String, Set<PosixFilePermission>> mode :
        new TreeMap<>(setup.modes()).descendingMap().entrySet()) {
      Files.setPosixFilePermissions(directory.resolve(mode.getKey()), mode.getValue());
    }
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
    Map<String, String> directories = new LinkedHashMap<>();
    directories.put("PWD", directory.toString());
    directories.put("HOME", scratch.path().resolve("home").toString());
    if (shell != null) {
      // Last, since the others may be inside it.
      directories.computeIfAbsent("TESTDIR", shellVariables::get);
    }
    return directories;
  }

  @Override
  public Output run(Invocation invocation) {
    return launch(command, invocation).finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  @Override
  public Output runProgram(String program, Invocation invocation) {
    Map<String, String> variables = new HashMap<>(invocation.environment());
    String path = variables.getOrDefault("PATH", environment.getOrDefault("PATH", ""));
    variables.put("PATH", shim.folder() + File.pathSeparator + path);
    Invocation found =
        new Invocation(
            invocation.arguments(),
            variables,
            invocation.input(),
            invocation.lineLimit(),
            invocation.expectedStatus(),
            invocation.merged());
    return launch(new EngineCommand(List.of(program), directory), found)
        .finish(invocation.expectedStatus(), Deadline.after(timeout));
  }

  @Override
  public Output runInShell(String line, Invocation invocation) {
    if (shell == null) {
      EngineCommand program = new EngineCommand(invocation.arguments(), directory);
      List<String> words = new ArrayList<>(program.arguments());
      words.add(0, program.executable(environment).toString());
      ProcessBuilder builder = builder(words, invocation);
      builder.environment().putAll(shellVariables);
      builder.environment().put("TESTSHELL", words.get(0));
      // The engine's own variables outrank the fixed locale and time zone.
      builder.environment().putAll(environment);
      if (shim.isNeeded()) {
        builder
            .environment()
            .merge(
                "PATH",
                shim.folder().toString(),
                (path, folder) -> folder + File.pathSeparator + path);
      }
      shell = new ShellProcess(builder, program.words().get(0).replaceAll(".*/", ""));
      overrideBuiltIn(shell);
    }
    Output output = shell.run(line, invocation.expectedStatus(), Deadline.after(timeout));
    shim.requireRun(line, output.status());
    return output;
  }

  @Override
  public void finish() {
    if (shell != null) {
      shell.finish(Deadline.after(timeout));
    }
  }

  /** A shell would prefer its own command of the engine's name, such as {@code echo}, to PATH. */
  private void overrideBuiltIn(ShellProcess started) {
    Deadline deadline = Deadline.after(timeout);
    String found = started.run("command -v " + quoted(name) + " || :", 0, deadline).stdout().text();
    if (name.matches("\\w+") && found.lines().anyMatch(name::equals)) {
      String function = name + "() { env " + name + " \"$@\"; }";
      if (started.run("eval " + quoted(function), 0, deadline).status() != 0) {
        throw new EngineFailure(
            Kind.CRASH, "`" + name + "` is a keyword of this shell, and cannot run the engine");
      }
    }
  }

  static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  @Override
  protected CommandProcess launchLive(Invocation invocation) {
    return launch(command, invocation);
  }

  @Override
  protected Progress settleLive(CommandProcess program, Output expected, boolean untilExit) {
    return program.settle(expected, untilExit, Deadline.after(timeout));
  }

  @Override
  public void close() {
    CommandProcess live = running();
    if (live != null) {
      live.close();
    }
    if (shell != null) {
      shell.close();
    }
    scratch.close();
    ExitCleanup.holdIfExiting();
  }

  private CommandProcess launch(EngineCommand program, Invocation invocation) {
    List<String> words = new ArrayList<>(program.anchored(environment));
    words.addAll(invocation.arguments());
    CommandProcess process = new CommandProcess(builder(words, invocation), invocation.lineLimit());
    process.send(invocation.input());
    return process;
  }

  private ProcessBuilder builder(List<String> words, Invocation invocation) {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().putAll(invocation.environment());
    return builder.redirectErrorStream(invocation.merged());
  }
}
