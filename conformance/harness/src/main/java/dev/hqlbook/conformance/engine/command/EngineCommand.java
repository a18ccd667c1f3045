package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The command that starts an engine.
 *
 * @param words the program and its first arguments
 * @param directory where it was typed, and so where its relative paths start
 */
public record EngineCommand(List<String> words, Path directory) {
  public EngineCommand {
    if (words.isEmpty()) {
      throw new IllegalArgumentException("the engine's command is empty");
    }
    words = List.copyOf(words);
    directory = directory.toAbsolutePath();
  }

  /**
   * The program's file.
   *
   * @param environment the engine's variables, whose {@code PATH} outranks the harness's
   * @throws EngineFailure if there is none that can be run
   */
  public Path executable(Map<String, String> environment) {
    String program = words.get(0);
    if (program.contains("/") || program.contains(File.separator)) {
      Path file = directory.resolve(program);
      if (!canRun(file)) {
        String fault = Files.exists(file) ? "is not an executable file" : "does not exist";
        throw new EngineFailure(Kind.CRASH, "cannot run " + program + ": " + file + " " + fault);
      }
      return file;
    }
    String path = environment.getOrDefault("PATH", variable("PATH"));
    String[] endings = (";" + variable("PATHEXT")).split(";", -1);
    return Arrays.stream(path.split(File.pathSeparator))
        .flatMap(
            folder ->
                Arrays.stream(endings).map(e -> directory.resolve(folder).resolve(program + e)))
        .filter(EngineCommand::canRun)
        .findFirst()
        .orElseThrow(() -> notOnPath(program));
  }

  /** The arguments as they were typed. */
  public List<String> arguments() {
    return words.subList(1, words.size());
  }

  /** Runs the command where it was typed, on this input and with these variables added. */
  public Output run(Map<String, String> environment, Bytes input, Duration timeout) {
    List<String> command = new ArrayList<>(arguments());
    command.add(0, executable(environment).toString());
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().putAll(environment);
    CommandProcess process = new CommandProcess(builder, Invocation.ALL_LINES);
    process.send(input);
    return process.finish(0, Deadline.after(timeout));
  }

  /** The words with relative paths made absolute, so that they work in any directory. */
  List<String> anchored(Map<String, String> environment) {
    List<String> anchored = new ArrayList<>(List.of(executable(environment).toString()));
    for (String word : arguments()) {
      int value = word.startsWith("-") ? word.indexOf('=') + 1 : word.startsWith("@") ? 1 : 0;
      anchored.add(
          word.substring(0, value)
              + Arrays.stream(word.substring(value).split(File.pathSeparator, -1))
                  .map(this::anchor)
                  .collect(Collectors.joining(File.pathSeparator)));
    }
    return anchored;
  }

  /** Makes text an absolute path if its first component names an existing file or directory. */
  private String anchor(String text) {
    String first = text.split("/", 2)[0];
    boolean isPath =
        !first.isEmpty()
            && !new File(text).isAbsolute()
            && new File(directory.toFile(), first).exists();
    return isPath ? directory + File.separator + text : text;
  }

  private EngineFailure notOnPath(String program) {
    String hint =
        canRun(directory.resolve(program)) ? "; write ./" + program + " for the file" : "";
    return new EngineFailure(Kind.CRASH, "cannot run " + program + ": it is not on PATH" + hint);
  }

  private static boolean canRun(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private static String variable(String name) {
    return Objects.requireNonNullElse(System.getenv(name), "");
  }
}
