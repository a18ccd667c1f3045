package dev.hqlbook.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs that pipe into this one, as Linux shows them. Elsewhere none is found. */
final class UpstreamProcesses {
  private UpstreamProcesses() {}

  /**
   * The files that those programs have open, or name as arguments and so may yet open. Each path
   * leads nowhere once its descriptor is closed or its program has ended.
   */
  static List<Path> files(Path processes) {
    List<Path> open = new ArrayList<>();
    List<String> pipes = new ArrayList<>(List.of(behind(processes.resolve("self/fd/0"))));
    if (!isPipe(pipes.get(0))) {
      return open;
    }
    Map<String, List<Path>> writers = new HashMap<>();
    for (Path process : children(processes)) {
      String output = behind(process.resolve("fd/1"));
      if (isPipe(output)) {
        writers.computeIfAbsent(output, pipe -> new ArrayList<>()).add(process);
      }
    }
    List<List<String>> shells = new ArrayList<>();
    for (Optional<ProcessHandle> above = ProcessHandle.current().parent();
        above.isPresent();
        above = above.get().parent()) {
      shells.add(commandLine(processes.resolve(Long.toString(above.get().pid()))));
    }
    while (!pipes.isEmpty()) {
      List<Path> feeding = writers.remove(pipes.remove(0));
      for (Path process : feeding == null ? List.<Path>of() : feeding) {
        open.addAll(children(process.resolve("fd")));
        List<String> words = commandLine(process);
        // A subshell shows the arguments of the whole script, which may well name the output.
        if (!shells.contains(words)) {
          words.stream().skip(1).forEach(word -> addNamed(open, process, word));
        }
        pipes.add(behind(process.resolve("fd/0")));
      }
    }
    return open;
  }

  private static void addNamed(List<Path> files, Path process, String argument) {
    try {
      files.add(process.resolve((argument.startsWith("/") ? "root" : "cwd/") + argument));
    } catch (InvalidPathException notAPath) {
      // The program cannot name such a file either.
    }
  }

  private static List<String> commandLine(Path process) {
    try {
      return List.of(new String(Files.readAllBytes(process.resolve("cmdline")), UTF_8).split("\0"));
    } catch (IOException goneOrAnotherUsers) {
      return List.of();
    }
  }

  private static boolean isPipe(String target) {
    return target.startsWith("pipe:");
  }

  private static String behind(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException goneOrAnotherUsers) {
      return "";
    }
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    } catch (IOException | UncheckedIOException goneOrAnotherUsers) {
      return List.of();
    }
  }
}
